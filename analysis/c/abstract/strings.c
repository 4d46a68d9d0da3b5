/* Gives each pointer to characters a ghost: its distance d to the end of its string. A read at
 * p + d gives 0, and p += k makes d fall by k, so a scan that stops at 0 has d to rank it.
 *
 * The distance in a literal is known. In a string that unseen code supplies it is not negative,
 * which is the assumption `finite-data`. Any other pointer has an arbitrary distance, which says
 * nothing, since it may be far from every read. */
#include "c/abstract/flat.h"
#include "c/code/code.h"

typedef struct {
    Flat *flat;
    Arena *arena;
    int count;   /* of the variables before any ghost */
    int *ghosts; /* for each of those, its ghost or 0 */
    int *kin;    /* union-find: pointers that are assigned from each other */
} Marker;

static int family_of(const Marker *self, int variable) {
    while (self->kin[variable] != variable)
        variable = self->kin[variable] = self->kin[self->kin[variable]];
    return variable;
}

static const CodeVariable *literal_at(const Marker *self, int variable) {
    Meaning meaning = self->flat->variables.items[variable].about.meaning;
    const CodeVariable *object = meaning.kind == MEANS_ADDRESS
                                     ? &self->flat->program->code->variables.items[meaning.variable]
                                     : NULL;
    return object && object->bytes && object->type->target->size == 1 ? object : NULL;
}

/* The pointer variable that the address is an offset from, or NO_INDEX. */
static int base_of(const Marker *self, const Term *address) {
    for (int i = 0; address->kind == TERM_SUM && i < address->count; i++)
        if (base_of(self, address->items[i]) != NO_INDEX)
            return base_of(self, address->items[i]);
    return address->kind == TERM_VARIABLE && address->index < self->count &&
                   self->flat->variables.items[address->index].about.type.is_pointer
               ? address->index
               : NO_INDEX;
}

/* From the address to the end of its string; NULL if nothing is known. */
static const Term *distance_from(const Marker *self, const Term *address) {
    Arena *arena = self->arena;
    int base = base_of(self, address);
    const CodeVariable *literal = base == NO_INDEX ? NULL : literal_at(self, base);
    if (!literal && (base == NO_INDEX || !self->ghosts[base]))
        return NULL;
    int64_t length = 0;
    while (literal && length < literal->type->count && literal->bytes[length])
        length++;
    if (literal && length == literal->type->count)
        return NULL;
    const Term **values = ARENA_NEW(arena, const Term *, self->flat->variables.count);
    values[base] = term_integer(arena, 0);
    return term_subtract(
        arena, literal ? term_integer(arena, length) : term_variable(arena, self->ghosts[base]),
        term_substitute(arena, address, values, NULL));
}

static bool stores_pointer_like(const Flat *flat, const Access *read) {
    ARRAY_EACH (edge, flat->edges)
        ARRAY_EACH (store, edge->code.stores)
            if (store->kind == STORE_VALUE && store->access.type.is_pointer &&
                (!store->access.field || !read->field || store->access.field == read->field))
                return true;
    return false;
}

static bool comes_from_unseen_code(const Reason *reason) {
    return reason && (reason->kind == REASON_NO_BODY || reason->kind == REASON_UNSEEN_WRITE);
}

static bool is_supplied(const Marker *self, const Inputs *inputs, const Term *pointer) {
    const Flat *flat = self->flat;
    const Input *input = pointer->kind == TERM_INPUT ? &inputs->items[pointer->index] : NULL;
    if (!input || input->kind != INPUT_READ)
        return input && comes_from_unseen_code(input->reason);
    int holder = flat_target_of(flat, inputs, input->access.address);
    return (holder >= 0 ? !flat->variables.items[holder].about.is_address &&
                              (flat->plan.start == START_AT_MAIN || flat->plan.has_unseen_callers)
                        : flat->plan.has_unseen_callers) &&
           !stores_pointer_like(flat, &input->access);
}

static const Term *new_distance(Marker *self, ProgramEdge *edge, int pointer, bool is_supplied) {
    Arena *arena = self->arena;
    const Term *distance = term_input(arena, edge->inputs.count);
    FlatVariable *variable = &self->flat->variables.items[pointer];
    Scalar half = {.bits = variable->about.type.bits - 1};
    const Term *is_possible =
        term_and(arena, term_at_most(arena, term_integer(arena, 0), distance),
                 term_less(arena, distance, term_constant(arena, scalar_maximum(half))));
    is_supplied &= self->flat->program->rules.assumes[PREMISE_FINITE_DATA];
    if (is_supplied)
        ARRAY_PUSH(arena, &self->flat->strings, (SuppliedString){pointer, self->ghosts[pointer]});
    ARRAY_PUSH(arena, &edge->inputs,
               (Input){.kind = INPUT_CHOICE,
                       .type = UNLIMITED_INTEGER,
                       .constraint = is_supplied ? is_possible : term_truth(true)});
    return distance;
}

/* When a store through a pointer of the family may overwrite the end of the string. */
static const Term *loses_end(const Marker *self, const ProgramEdge *edge, int family) {
    Arena *arena = self->arena;
    const Term *loses = term_truth(false);
    ARRAY_EACH (store, edge->stores) {
        int base = store->access.address ? base_of(self, store->access.address) : NO_INDEX;
        if (base == NO_INDEX || family_of(self, base) != family || store->kind == STORE_ZEROES)
            continue;
        const Term *distance = distance_from(self, store->access.address);
        const Term *zero = term_integer(arena, 0);
        if (!distance || store->kind != STORE_VALUE || store->access.type.bits != 8)
            return term_truth(true);
        loses = term_or(arena, loses,
                        term_and(arena, term_equal(arena, distance, zero),
                                 term_not(arena, term_equal(arena, store->value, zero))));
    }
    return loses;
}

static void mark_reads(Marker *self, ProgramEdge *edge) {
    Arena *arena = self->arena;
    const Term *zero = term_integer(arena, 0);
    for (int i = 0; i < edge->inputs.count; i++) {
        Input *read = &edge->inputs.items[i];
        const Term *distance = read->kind == INPUT_READ && read->type.bits == 8
                                   ? distance_from(self, read->access.address)
                                   : NULL;
        if (distance)
            read->constraint = term_implies(arena, term_equal(arena, distance, zero),
                                            term_equal(arena, term_input(arena, i), zero));
    }
}

/* The pointer's distance after the edge, if no store hits the end; NULL if it stays. */
static const Term *next_distance(Marker *self, FlatEdge *edge, int pointer) {
    ProgramEdge *code = &edge->code;
    ARRAY_EACH (havoc, edge->havocs)
        if (havoc->variable == pointer)
            return new_distance(self, code, pointer,
                                edge->is_opening
                                    ? self->flat->plan.has_unseen_callers
                                    : havoc->site || comes_from_unseen_code(havoc->reason));
    ARRAY_EACH (update, code->updates) {
        if (update->variable != pointer)
            continue;
        const Term *distance = distance_from(self, update->value);
        return distance ? distance
                        : new_distance(self, code, pointer,
                                       is_supplied(self, &code->inputs, update->value));
    }
    return NULL;
}

static void mark_edge(Marker *self, FlatEdge *edge, Ints pointers) {
    Arena *arena = self->arena;
    ProgramEdge *code = &edge->code;
    ARRAY_UNSHARE(arena, code->inputs);
    ARRAY_UNSHARE(arena, code->updates);
    mark_reads(self, code);
    ARRAY_EACH (pointer, pointers) {
        const Term *next = next_distance(self, edge, *pointer);
        const Term *loses = loses_end(self, code, family_of(self, *pointer));
        if (loses->kind != TERM_FALSE)
            next = term_if(arena, loses, new_distance(self, code, *pointer, false),
                           next ? next : term_variable(arena, self->ghosts[*pointer]));
        if (next)
            ARRAY_PUSH(arena, &code->updates, (Update){self->ghosts[*pointer], next});
    }
}

/* For each family, whether a byte is read through one of it. */
static const bool *find_families(Marker *self) {
    bool *is_read = ARENA_NEW(self->arena, bool, self->count);
    for (int i = 0; i < self->count; i++)
        self->kin[i] = i;
    ARRAY_EACH (edge, self->flat->edges) {
        ARRAY_EACH (update, edge->code.updates) {
            int base = base_of(self, update->value);
            if (base != NO_INDEX &&
                self->flat->variables.items[update->variable].about.type.is_pointer)
                self->kin[family_of(self, update->variable)] = family_of(self, base);
        }
    }
    ARRAY_EACH (edge, self->flat->edges) {
        ARRAY_EACH (input, edge->code.inputs) {
            int base = input->kind == INPUT_READ && input->type.bits == 8 && !input->access.field
                           ? base_of(self, input->access.address)
                           : NO_INDEX;
            if (base != NO_INDEX)
                is_read[family_of(self, base)] = true;
        }
    }
    return is_read;
}

/* A store through another pointer may assign a variable that other files can name. */
void flat_mark_strings(Flat *flat) {
    Arena *arena = flat->arena;
    int count = flat->variables.count;
    Marker self = {flat, arena, count, ARENA_NEW(arena, int, count), ARENA_NEW(arena, int, count)};
    const bool *is_read = find_families(&self);
    Ints pointers = {0};
    for (int i = 0; i < count; i++) {
        ProgramVariable about = flat->variables.items[i].about;
        if (!about.type.is_pointer || about.is_address || !is_read[family_of(&self, i)] ||
            flat_may_be_stored(flat, &about))
            continue;
        self.ghosts[i] = flat_add_variable(
            flat, (ProgramVariable){arena_format(arena, "strlen(%s)", about.name), about.function,
                                    UNLIMITED_INTEGER, .is_temporary = true});
        ARRAY_PUSH(arena, &pointers, i);
    }
    ARRAY_EACH (edge, flat->edges)
        mark_edge(&self, edge, pointers);
}
