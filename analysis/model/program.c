#include "model/program.h"

#include "base/components.h"
#include "base/map.h"
#include "model/proof.h"

#include <string.h>

Num scalar_minimum(Scalar self) {
    if (self.is_floating)
        return num_negate(num_power_of_two(FLOATING_CODE_BITS));
    return self.is_signed ? num_negate(num_power_of_two(self.bits - 1)) : num_of(0);
}

Num scalar_maximum(Scalar self) {
    if (self.is_floating)
        return num_add(num_power_of_two(FLOATING_CODE_BITS), num_of(1));
    return num_subtract(num_power_of_two(self.bits - self.is_signed), num_of(1));
}

const Term *scalar_contains(Arena *arena, Scalar self, const Term *value) {
    const Term *above = term_at_most(arena, term_constant(arena, scalar_minimum(self)), value);
    if (self.is_pointer)
        return above;
    return term_and(arena, above,
                    term_at_most(arena, value, term_constant(arena, scalar_maximum(self))));
}

const Term *scalar_invariant(Arena *arena, Scalar self, const Term *value) {
    return self.is_unbounded ? term_truth(true) : scalar_contains(arena, self, value);
}

int field_number(const char *name) {
    return 1 + (int)(hash_bytes(0, name, strlen(name)) % INT32_MAX);
}

bool access_may_be_storage(const Access *self) {
    return self->field && self->type.bits == 8 && !self->is_bit_field &&
           !(self->field_address && self->field_size == 1);
}

void program_index(Arena *arena, Program *self) {
    for (int i = self->functions.count - 1; i >= 0; i--) {
        const Function *function = &self->functions.items[i];
        if (i != self->initialiser && function->locations.count)
            dictionary_put(arena, &self->bodies, function->name, strlen(function->name),
                           ARENA_COPY(arena, int, &i, 1));
    }
}

int program_find_function(const Program *self, const char *name) {
    const int *found = dictionary_get(&self->bodies, name, strlen(name));
    return found ? *found : NO_INDEX;
}

bool call_may_enter(const Call *self, const Program *program, int index) {
    const Function *function = &program->functions.items[index];
    return function->is_address_taken && self->targets[index] && function->locations.count &&
           function->signature && !strcmp(function->signature, self->signature);
}

const Ints *program_callees(Arena *arena, const Program *self, bool through_pointers) {
    int count = self->functions.count;
    Ints *callees = ARENA_NEW(arena, Ints, count);
    int *last_caller = ARENA_NEW(arena, int, count); /* from 1 */
    for (int caller = 0; caller < count; caller++) {
        ARRAY_EACH (edge, self->functions.items[caller].edges) {
            const Call *call = edge->call;
            if (!call || (call->callee == NO_INDEX && !through_pointers))
                continue;
            bool is_direct = call->callee != NO_INDEX;
            for (int i = is_direct ? call->callee : 0; i < (is_direct ? call->callee + 1 : count);
                 i++) {
                if (last_caller[i] != caller + 1 && (is_direct || call_may_enter(call, self, i))) {
                    last_caller[i] = caller + 1;
                    ARRAY_PUSH(arena, &callees[caller], i);
                }
            }
        }
    }
    return callees;
}

const bool *program_reached_functions(Arena *arena, const Program *self, const Ints *callees,
                                      int from) {
    return program_reached_from(arena, self, callees, (Ints){&from, 1, 0});
}

const bool *program_reached_from(Arena *arena, const Program *self, const Ints *callees,
                                 Ints roots) {
    bool *is_reached = ARENA_NEW(arena, bool, self->functions.count);
    Ints open = {0};
    ARRAY_EACH (root, roots)
        is_reached[*root] = true;
    ARRAY_EXTEND(arena, &open, roots);
    while (open.count) {
        Ints next = callees[open.items[--open.count]];
        ARRAY_EACH (callee, next) {
            if (!is_reached[*callee])
                ARRAY_PUSH(arena, &open, *callee);
            is_reached[*callee] = true;
        }
    }
    return is_reached;
}

const bool *program_recursive_functions(Arena *arena, const Program *self, bool through_pointers) {
    int count = self->functions.count;
    const Ints *callees = program_callees(arena, self, through_pointers);
    Components components = components_find(arena, count, callees);
    bool *is_recursive = ARENA_NEW(arena, bool, count);
    for (int i = 0; i < count; i++)
        ARRAY_EACH (callee, callees[i])
            is_recursive[i] |= components.of[*callee] == components.of[i];
    return is_recursive;
}

void program_edge_each_term(ProgramEdge *self, void (*visit)(void *context, const Term **term),
                            void *context) {
#define VISIT(term)                                                                                \
    if (term)                                                                                      \
    visit(context, &(term))
    ARRAY_EACH (input, self->inputs) {
        VISIT(input->constraint);
        VISIT(input->access.address);
        VISIT(input->access.field_address);
        VISIT(input->access.condition);
        VISIT(input->value);
        VISIT(input->origin);
        VISIT(input->exact_when);
        VISIT(input->left);
        VISIT(input->right);
        VISIT(input->string);
        VISIT(input->fact);
    }
    VISIT(self->guard);
    VISIT(self->fits);
    VISIT(self->freed);
    ARRAY_EACH (update, self->updates)
        VISIT(update->value);
    ARRAY_EACH (store, self->stores) {
        VISIT(store->access.address);
        VISIT(store->access.field_address);
        VISIT(store->access.condition);
        VISIT(store->value);
    }
    ARRAY_EACH (pointer, self->escapes)
        VISIT(*pointer);
    if (self->call) {
        VISIT(self->call->pointer);
        ARRAY_EACH (argument, self->call->arguments)
            VISIT(argument->value);
    }
#undef VISIT
}

static bool is_ranked_by(const Proof *proof, int variable) {
    ARRAY_EACH (each, proof->cases)
        ARRAY_EACH (component, each->tuple)
            for (int i = 0; i < component->count; i++)
                if (component->items[i].variable == variable)
                    return true;
    return false;
}

void program_assume_ghosts(Arena *arena, const Program *self, const System *system,
                           const Proof *proof, Assumptions *assumptions) {
    Assumption used[ASSUMPTION_COUNT] = {0};
    for (int i = 0; i < system->variables.count; i++) {
        Meaning meaning = system->variables.items[i].meaning;
        const ProgramGhost *ghost =
            meaning.kind == MEANS_GHOST ? &self->ghosts.items[meaning.variable] : NULL;
        if (ghost && ghost->subject && (!proof || is_ranked_by(proof, i)) &&
            strings_find(used[ghost->assumption].names, ghost->subject) < 0)
            ARRAY_PUSH(arena, &used[ghost->assumption].names, ghost->subject);
    }
    for (AssumptionKind kind = 0; kind < ASSUMPTION_COUNT; kind++)
        if (used[kind].names.count)
            assumptions_add(arena, assumptions, (Assumption){kind, used[kind].names});
}

bool program_skips(const Program *self, Span span) {
    return spans_cover(self->skipped, span.start);
}
