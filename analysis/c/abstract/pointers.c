/* Where pointers point, without regard to the flow of control. Only variables are followed: a
 * pointer that is read from memory may point to any object whose address has escaped.
 *
 * Null and uninitialised values are passed over, since no valid access goes through them. But a
 * pointer that may become null after it got its value cannot stand for its copies. */
#include "c/abstract/effects.h"
#include "c/abstract/flat.h"

/* An assignment to a pointer. */
typedef struct {
    int variable;
    const Inputs *inputs;
    const Term *value; /* NULL if it is arbitrary */
    bool is_cyclic;
    int component; /* of the graph, that it leads into */
} Definition;

typedef ARRAY(Definition) Definitions;

static int join(int a, int b) {
    return a == POINTS_NOWHERE ? b : b == POINTS_NOWHERE || a == b ? a : POINTS_ANYWHERE;
}

int flat_target_of(const Flat *self, const Inputs *inputs, const Term *pointer) {
    int target = POINTS_NOWHERE;
    switch (pointer->kind) {
    case TERM_CONSTANT:
        return num_is_zero(pointer->value) ? POINTS_NOWHERE : POINTS_ANYWHERE;
    case TERM_VARIABLE:
        return self->variables.items[pointer->index].target;
    case TERM_INPUT: {
        const Input *input = &inputs->items[pointer->index];
        return input->type.is_pointer && input->kind != INPUT_UNINITIALISED ? POINTS_ANYWHERE
                                                                            : POINTS_NOWHERE;
    }
    case TERM_IF:
        return join(flat_target_of(self, inputs, pointer->items[1]),
                    flat_target_of(self, inputs, pointer->items[2]));
    case TERM_SUM:
        for (int i = 0; i < pointer->count; i++)
            if (pointer->items[i]->kind != TERM_CONSTANT)
                target = join(target, flat_target_of(self, inputs, pointer->items[i]));
        return target;
    default:
        return target;
    }
}

static bool is_null(const Term *term) {
    return term->kind == TERM_CONSTANT && num_is_zero(term->value);
}

static bool names_object(const Flat *self, const Term *address) {
    for (int i = 0; address->kind == TERM_SUM && i < address->count; i++)
        if (names_object(self, address->items[i]))
            return true;
    return address->kind == TERM_VARIABLE && self->variables.items[address->index].about.is_address;
}

/* Another file may have taken the address of an exported pointer, so a store may assign it. */
bool flat_may_be_stored(const Flat *self, const ProgramVariable *pointer) {
    if (!flat_shares(self, pointer) || !pointer->type.is_pointer || pointer->is_address ||
        pointer->is_constant)
        return false;
    ARRAY_EACH (edge, self->edges) {
        ARRAY_EACH (store, edge->code.stores) {
            const Access *access = &store->access;
            if (!access->field &&
                (!access->type_class || access->type_class == pointer->type_class) &&
                !(access->address && names_object(self, access->address)))
                return true;
        }
    }
    return false;
}

static bool clears(const Inputs *inputs, const Term *value) {
    return is_null(value) ||
           (value->kind == TERM_INPUT && inputs->items[value->index].kind == INPUT_UNINITIALISED);
}

static Definitions find_definitions(Flat *self, Components components) {
    Definitions definitions = {0};
    for (int i = 0; i < self->edges.count; i++) {
        const FlatEdge *edge = &self->edges.items[i];
        const Inputs *inputs = &edge->code.inputs;
        int component = components.of[edge->code.to];
        bool is_cyclic = components.of[edge->code.from] == component;
        ARRAY_EACH (update, edge->code.updates) {
            FlatVariable *variable = &self->variables.items[update->variable];
            const Term *value = update->value;
            bool is_input = value->kind == TERM_INPUT;
            if (!variable->about.type.is_pointer)
                continue;
            if (clears(inputs, value))
                variable->may_be_null = true;
            else
                ARRAY_PUSH(self->arena, &definitions,
                           (Definition){update->variable, inputs, is_input ? NULL : value,
                                        is_cyclic, component});
        }
        ARRAY_EACH (havoc, edge->havocs)
            if (self->variables.items[havoc->variable].about.type.is_pointer)
                ARRAY_PUSH(self->arena, &definitions,
                           (Definition){havoc->variable, inputs, NULL, is_cyclic, component});
    }
    for (int i = 0; i < self->variables.count; i++)
        if (flat_may_be_stored(self, &self->variables.items[i].about))
            ARRAY_PUSH(self->arena, &definitions, (Definition){.variable = i, .is_cyclic = true});
    return definitions;
}

static void find_targets(Flat *self, Definitions definitions) {
    int *counts = ARENA_NEW(self->arena, int, self->variables.count);
    ARRAY_EACH (definition, definitions) {
        FlatVariable *variable = &self->variables.items[definition->variable];
        if (counts[definition->variable]++ || definition->is_cyclic)
            variable->is_stable = false;
        if (!definition->value && !variable->about.is_address)
            variable->target = variable->target == POINTS_NOWHERE && !definition->is_cyclic
                                   ? definition->variable
                                   : POINTS_ANYWHERE;
    }
    for (bool changes = true; changes;) {
        changes = false;
        ARRAY_EACH (definition, definitions) {
            int *target = &self->variables.items[definition->variable].target;
            int joined =
                !definition->value
                    ? *target
                    : join(*target, flat_target_of(self, definition->inputs, definition->value));
            changes |= joined != *target;
            *target = joined;
        }
    }
}

/* A run never gets to a component with a higher number. */
static void find_cleared(Flat *self, Definitions definitions, Components components) {
    int *earliest = ARENA_NEW(self->arena, int, self->variables.count); /* from 1 */
    ARRAY_EACH (definition, definitions)
        if (earliest[definition->variable] <= definition->component)
            earliest[definition->variable] = definition->component + 1;
    ARRAY_EACH (edge, self->edges)
        ARRAY_EACH (update, edge->code.updates)
            if (components.of[edge->code.from] < earliest[update->variable] &&
                clears(&edge->code.inputs, update->value))
                self->variables.items[update->variable].is_stable = false;
}

/* The pointer variable that `value` is at a constant distance from, or NO_INDEX. */
static int base_of(const Flat *self, const Term *value, int64_t *offset) {
    *offset = 0;
    if (value && value->kind == TERM_IF && is_null(value->items[2]))
        value = value->items[1];
    if (value && value->kind == TERM_SUM && value->count == 2 &&
        value->items[1]->kind == TERM_CONSTANT && num_bits(value->items[1]->value) < 32 &&
        num_to_int64(value->items[1]->value, offset))
        value = value->items[0];
    return value && value->kind == TERM_VARIABLE &&
                   self->variables.items[value->index].about.type.is_pointer
               ? value->index
               : NO_INDEX;
}

/* A pointer has another as its root if each of its values is the same constant away from that
 * stable one. Roots are handed on until nothing changes; a pointer keeps its first. */
static void find_roots(Flat *self, Definitions definitions) {
    Ints *own = ARENA_NEW(self->arena, Ints, self->variables.count);
    for (int i = 0; i < definitions.count; i++)
        ARRAY_PUSH(self->arena, &own[definitions.items[i].variable], i);
    for (bool changes = true; changes;) {
        changes = false;
        for (int i = 0; i < self->variables.count; i++) {
            FlatVariable *variable = &self->variables.items[i];
            FlatVariable agreed = {.root = NO_INDEX};
            ARRAY_EACH (number, own[i]) {
                int64_t offset;
                int base = base_of(self, definitions.items[*number].value, &offset);
                const FlatVariable *known = base == NO_INDEX ? NULL : &self->variables.items[base];
                if (!known || !self->variables.items[known->root].is_stable || known->root == i ||
                    (agreed.root != NO_INDEX &&
                     (agreed.root != known->root || agreed.offset != known->offset + offset))) {
                    agreed.root = NO_INDEX;
                    break;
                }
                agreed.root = known->root;
                agreed.offset = known->offset + offset;
                agreed.may_be_null |= known->may_be_null;
            }
            if (agreed.root == NO_INDEX ||
                (variable->root == agreed.root && (variable->may_be_null || !agreed.may_be_null)))
                continue;
            variable->root = agreed.root;
            variable->offset = agreed.offset;
            variable->may_be_null |= agreed.may_be_null;
            changes = true;
        }
    }
}

static void escape_leaf(void *context, const Term *term) {
    Flat *self = context;
    int target = term->kind == TERM_VARIABLE ? self->variables.items[term->index].target : NO_INDEX;
    if (target >= 0)
        self->variables.items[target].has_escaped = true;
}

static void escape(Flat *self, const Term *pointer) {
    term_visit(pointer, escape_leaf, self);
}

static void escape_if_mixed(Flat *self, const Inputs *inputs, const Term *pointer) {
    if (pointer && flat_target_of(self, inputs, pointer) == POINTS_ANYWHERE)
        escape(self, pointer);
}

/* What was assigned to a volatile pointer comes back as an input, of no known origin. */
static bool reads_volatile_pointer(const Flat *self) {
    ARRAY_EACH (edge, self->edges)
        ARRAY_EACH (input, edge->code.inputs)
            if (input->kind == INPUT_VOLATILE && input->type.is_pointer)
                return true;
    return false;
}

static void find_escapes(Flat *self, Definitions definitions) {
    bool has_volatile_pointer = reads_volatile_pointer(self);
    ARRAY_EACH (definition, definitions) {
        const FlatVariable *variable = &self->variables.items[definition->variable];
        if (definition->value && (variable->target == POINTS_ANYWHERE ||
                                  variable->about.function == NO_INDEX || has_volatile_pointer))
            escape(self, definition->value);
    }
    ARRAY_EACH (edge, self->edges) {
        ARRAY_EACH (pointer, edge->code.escapes)
            escape(self, *pointer);
        ARRAY_EACH (input, edge->code.inputs)
            escape_if_mixed(self, &edge->code.inputs, input->access.address);
        ARRAY_EACH (store, edge->code.stores) {
            escape_if_mixed(self, &edge->code.inputs, store->access.address);
            if (store->value && store->access.type.is_pointer)
                escape(self, store->value);
        }
    }
    ARRAY_EACH (variable, self->variables)
        if (variable->about.function == NO_INDEX)
            variable->has_escaped |=
                variable->about.is_exposed || flat_shares(self, &variable->about);
}

/* Whether the call may give the program a pointer that another file has made. */
static bool gives_foreign_pointer(const Program *program, const Call *call) {
    if (call->callee != NO_INDEX && function_may_be_replaced(program, call->callee))
        return true;
    if (call->callee == NO_INDEX ||
        program->functions.items[call->callee].kind != FUNCTION_EXTERNAL)
        return false;
    if (!program->rules.assumes[PREMISE_PURE_EXTERNS])
        return true;
    ARRAY_EACH (argument, call->arguments)
        if (argument->is_deep)
            return true;
    return call->result != NO_INDEX && program->variables.items[call->result].type.is_pointer;
}

void flat_follow_pointers(Flat *self) {
    for (int i = 0; i < self->program->functions.count; i++)
        if (self->is_used[i])
            ARRAY_EACH (edge, self->program->functions.items[i].edges)
                self->takes_foreign_pointers |=
                    edge->call && gives_foreign_pointer(self->program, edge->call);
    Components components = flat_components(self);
    Definitions definitions = find_definitions(self, components);
    find_targets(self, definitions);
    find_cleared(self, definitions, components);
    find_roots(self, definitions);
    find_escapes(self, definitions);
}
