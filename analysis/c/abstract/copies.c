/* Sees through copies of pointers, most of which come from inlining.
 *
 * A copy `v = w + c` is available at a location if each path there makes it, and changes neither
 * variable afterwards. An access through v is then one through w, so that `rec[0]` in a callee is
 * the caller's `rec[0]`. A local pointer whose address serves only for such accesses, as the end
 * pointer of `strtol` does, then becomes a variable. So does a field such as `parser->at`, if the
 * parser is a parameter and a loop reads characters through the field. */
#include "c/abstract/copies.h"

enum { MOST_COPIES = 32, LONGEST_CHAIN = 4, MOST_CURSORS = 4 };

typedef struct {
    int variable;
    int source;
    const Term *value;
} Copy;

typedef ARRAY(Copy) Copies;

static bool is_pointer(const Flat *flat, const Term *term) {
    return term->kind == TERM_VARIABLE && flat->variables.items[term->index].about.type.is_pointer;
}

/* The pointer variable that the term is at a constant distance from, or NO_INDEX. */
static int source_of(const Flat *flat, const Term *term) {
    if (term->kind == TERM_SUM && term->count == 2 && term->items[1]->kind == TERM_CONSTANT)
        term = term->items[0];
    return is_pointer(flat, term) ? term->index : NO_INDEX;
}

static bool is_havocked(const FlatEdge *edge, int variable) {
    ARRAY_EACH (havoc, edge->havocs)
        if (havoc->variable == variable)
            return true;
    return false;
}

static bool changes(const FlatEdge *edge, int variable) {
    ARRAY_EACH (update, edge->code.updates)
        if (update->variable == variable)
            return true;
    return is_havocked(edge, variable);
}

typedef struct {
    Flat *flat;
    const Term **values; /* all NULL between uses */
} Copier;

static const Term *original_of(const Copier *self, Copies copies, const Term *term) {
    ARRAY_EACH (copy, copies)
        self->values[copy->variable] = copy->value;
    for (int depth = 0; term && depth < LONGEST_CHAIN; depth++)
        term = term_substitute(self->flat->arena, term, self->values, NULL);
    ARRAY_EACH (copy, copies)
        self->values[copy->variable] = NULL;
    return term;
}

/* A store may change a variable that other files can name, and cells.c has yet to say where. */
static bool is_private(const Flat *flat, int variable) {
    const ProgramVariable *about = &flat->variables.items[variable].about;
    return about->is_address || !flat_shares(flat, about);
}

static Copies copies_after(const Copier *self, const FlatEdge *edge, Copies before) {
    const Flat *flat = self->flat;
    Copies after = {0};
    ARRAY_EACH (update, edge->code.updates) {
        const ProgramVariable *about = &flat->variables.items[update->variable].about;
        if (!about->type.is_pointer || about->is_address)
            continue;
        const Term *value = update->value;
        int source = source_of(flat, value);
        if (source != NO_INDEX && !changes(edge, source) && !is_havocked(edge, update->variable) &&
            is_private(flat, source) && is_private(flat, update->variable))
            ARRAY_PUSH(flat->arena, &after, (Copy){update->variable, source, value});
    }
    ARRAY_EACH (copy, before)
        if (after.count < MOST_COPIES && !changes(edge, copy->variable) &&
            !changes(edge, copy->source))
            ARRAY_PUSH(flat->arena, &after, *copy);
    return after;
}

/* Keeps those that `other` has too. Returns whether that drops any. */
static bool intersect(Copies *self, Copies other) {
    int kept = 0;
    ARRAY_EACH (copy, *self) {
        bool is_shared = false;
        ARRAY_EACH (each, other)
            is_shared |= each->variable == copy->variable && term_same(each->value, copy->value);
        if (is_shared)
            self->items[kept++] = *copy;
    }
    bool drops = kept < self->count;
    self->count = kept;
    return drops;
}

static const Copies *available_copies(const Copier *self) {
    Flat *flat = self->flat;
    const Ints *leaving = flat_edges_from(flat);
    Copies *at = ARENA_NEW(flat->arena, Copies, flat->locations.count);
    bool *is_reached = ARENA_NEW(flat->arena, bool, flat->locations.count);
    Ints open = {0};
    ARRAY_PUSH(flat->arena, &open, 0);
    is_reached[0] = true;
    while (open.count) {
        int from = open.items[--open.count];
        ARRAY_EACH (number, leaving[from]) {
            const FlatEdge *edge = &flat->edges.items[*number];
            int to = edge->code.to;
            Copies after = copies_after(self, edge, at[from]);
            if (is_reached[to] && !intersect(&at[to], after))
                continue;
            at[to] = is_reached[to] ? at[to] : after;
            is_reached[to] = true;
            ARRAY_PUSH(flat->arena, &open, to);
        }
    }
    return at;
}

static void see_through(const Copier *self, Copies copies, Access *access) {
    access->address = original_of(self, copies, access->address);
    access->field_address = original_of(self, copies, access->field_address);
}

static void propagate(Flat *flat) {
    Copier self = {flat, ARENA_NEW(flat->arena, const Term *, flat->variables.count)};
    const Copies *at = available_copies(&self);
    ARRAY_EACH (edge, flat->edges) {
        ProgramEdge *code = &edge->code;
        if (!at[code->from].count)
            continue;
        ARRAY_UNSHARE(flat->arena, code->inputs);
        ARRAY_UNSHARE(flat->arena, code->stores);
        ARRAY_EACH (input, code->inputs)
            see_through(&self, at[code->from], &input->access);
        ARRAY_EACH (store, code->stores)
            see_through(&self, at[code->from], &store->access);
    }
}

/* What is known of an object's use as a pointer variable. */
typedef struct {
    const Input *read; /* one of them */
    bool is_mixed;     /* it is accessed in another way too */
    int variable;
} Candidate;

static void note_access(const Flat *flat, Candidate *candidates, const ProgramEdge *edge,
                        const Access *access, bool is_scalar) {
    int target = access->address ? flat_target_of(flat, &edge->inputs, access->address) : NO_INDEX;
    if (target >= 0)
        candidates[target].is_mixed |= access->address->kind != TERM_VARIABLE ||
                                       access->address->index != target ||
                                       (is_scalar && !access->type.is_pointer);
}

static Candidate *find_candidates(Flat *flat) {
    int count = flat->variables.count;
    Candidate *candidates = ARENA_NEW(flat->arena, Candidate, count);
    ARRAY_EACH (edge, flat->edges) {
        ARRAY_EACH (input, edge->code.inputs) {
            if (input->kind != INPUT_READ)
                continue;
            note_access(flat, candidates, &edge->code, &input->access, true);
            if (input->access.address->kind == TERM_VARIABLE)
                candidates[input->access.address->index].read = input;
        }
        ARRAY_EACH (store, edge->code.stores)
            note_access(flat, candidates, &edge->code, &store->access, store->kind == STORE_VALUE);
    }
    for (int i = 0; i < count; i++) {
        FlatVariable object = flat->variables.items[i];
        const Input *read = candidates[i].read;
        if (!read || candidates[i].is_mixed || !object.about.is_address || object.has_escaped ||
            object.about.function == NO_INDEX || object.about.meaning.kind != MEANS_ADDRESS ||
            !object.is_stable || !object.about.size || object.about.size->kind != TERM_CONSTANT ||
            !num_is(object.about.size->value, read->type.bits / 8))
            continue;
        const char *name = object.about.name + (object.about.name[0] == '&');
        candidates[i].variable = flat_add_variable(
            flat, (ProgramVariable){name, object.about.function, read->type,
                                    .meaning = {.kind = MEANS_MEMORY, .lvalue = read->site}});
    }
    return candidates;
}

static int variable_at(const Candidate *candidates, const Access *access) {
    const Term *address = access->address;
    return address && address->kind == TERM_VARIABLE ? candidates[address->index].variable : 0;
}

static void assign(Flat *flat, ProgramEdge *edge, int variable, const Term *value) {
    ARRAY_EACH (update, edge->updates) {
        if (update->variable == variable) {
            update->value = value;
            return;
        }
    }
    ARRAY_PUSH(flat->arena, &edge->updates, (Update){variable, value});
}

/* A declaration is the store of arbitrary contents that has no length. */
static const Term *stored_value(Flat *flat, ProgramEdge *edge, const Store *store, int variable) {
    if (store->kind == STORE_VALUE)
        return store->value;
    if (store->kind == STORE_ZEROES && store->length == UNKNOWN_SIZE)
        return term_integer(flat->arena, 0);
    const ProgramVariable *about = &flat->variables.items[variable].about;
    const Term *input = term_input(flat->arena, edge->inputs.count);
    bool declares = store->kind == STORE_ARBITRARY && store->length == UNKNOWN_SIZE;
    ARRAY_PUSH(flat->arena, &edge->inputs,
               (Input){.kind = declares ? INPUT_UNINITIALISED : INPUT_APPROXIMATE,
                       .type = about->type,
                       .reason = store->reason ? store->reason
                                               : reason_new(flat->arena, REASON_UNKNOWN_CONTENTS,
                                                            about->name),
                       .constraint = scalar_invariant(flat->arena, about->type, input)});
    return input;
}

/* The inputs that have values stay, unused. The edge gets arrays of its own. */
static void replace_reads(Flat *flat, ProgramEdge *edge, const Term *const *values) {
    *edge = program_edge_substitute(flat->arena, *edge, NULL, values);
    for (int i = 0; i < edge->inputs.count; i++)
        if (values[i])
            edge->inputs.items[i] = (Input){.kind = INPUT_CHOICE, .constraint = term_truth(true)};
}

static void promote_on(Flat *flat, const Candidate *candidates, ProgramEdge *edge) {
    const Term **values = ARENA_NEW(flat->arena, const Term *, edge->inputs.count);
    bool is_touched = false;
    for (int i = 0; i < edge->inputs.count; i++) {
        int variable = variable_at(candidates, &edge->inputs.items[i].access);
        values[i] = variable ? term_variable(flat->arena, variable) : NULL;
        is_touched |= variable != 0;
    }
    ARRAY_EACH (store, edge->stores)
        is_touched |= variable_at(candidates, &store->access) != 0;
    if (!is_touched)
        return;
    replace_reads(flat, edge, values);
    int kept = 0;
    ARRAY_EACH (store, edge->stores) {
        int variable = variable_at(candidates, &store->access);
        if (variable)
            assign(flat, edge, variable, stored_value(flat, edge, store, variable));
        else
            edge->stores.items[kept++] = *store;
    }
    edge->stores.count = kept;
}

/* Whether it is to a field of what a run is given at its start. */
static bool is_of_parameter(const Flat *flat, const Access *access) {
    int source = access->field ? source_of(flat, access->address) : NO_INDEX;
    if (source == NO_INDEX || !flat->variables.items[source].is_stable ||
        flat->variables.items[source].about.is_address)
        return false;
    ARRAY_EACH (edge, flat->edges)
        if (edge->is_opening && is_havocked(edge, source))
            return true;
    return false;
}

static const Input *pointer_read_in(const Inputs *inputs, const Term *address) {
    for (int i = 0; address->kind == TERM_SUM && i < address->count; i++)
        if (pointer_read_in(inputs, address->items[i]))
            return pointer_read_in(inputs, address->items[i]);
    const Input *input = address->kind == TERM_INPUT ? &inputs->items[address->index] : NULL;
    return input && input->kind == INPUT_READ && input->type.is_pointer ? input : NULL;
}

/* A read of such a field through which a loop reads a character; NULL if there is none. */
static const Input *find_cursor(const Flat *flat) {
    const bool *is_cyclic = flat_cyclic_edges(flat);
    for (int i = 0; i < flat->edges.count; i++) {
        const Inputs *inputs = &flat->edges.items[i].code.inputs;
        ARRAY_EACH (input, *inputs) {
            const Input *read = is_cyclic[i] && input->kind == INPUT_READ &&
                                        input->type.bits == 8 && !input->access.field
                                    ? pointer_read_in(inputs, input->access.address)
                                    : NULL;
            if (read && is_of_parameter(flat, &read->access))
                return read;
        }
    }
    return NULL;
}

static bool is_same_place(const Access *a, const Access *b) {
    return a->address && a->field == b->field && a->type.is_pointer &&
           term_same(a->address, b->address);
}

static bool may_hit(Flat *flat, const ProgramEdge *edge, const Store *store, const Access *field) {
    const Access *access = &store->access;
    int target = access->address ? flat_target_of(flat, &edge->inputs, access->address) : NO_INDEX;
    const FlatVariable *object = target >= 0 ? &flat->variables.items[target] : NULL;
    if (object && object->about.is_address && object->about.function != NO_INDEX)
        return false; /* it is younger than the parameter */
    if (store->kind != STORE_VALUE)
        return true;
    Affine gap;
    if (term_to_affine(flat->arena, term_subtract(flat->arena, access->address, field->address),
                       flat->variables.count, &gap) &&
        !gap.count)
        return num_less(gap.constant, num_of(field->type.bits / 8)) &&
               num_less(num_of(-(access->type.bits + access->bit_offset + 7) / 8), gap.constant);
    bool is_apart =
        !access_may_be_storage(access) &&
        ((access->field && access->field != field->field) ||
         (access->type_class && field->type_class && access->type_class != field->type_class));
    flat->uses_types_of_accesses |= is_apart;
    return !is_apart;
}

/* The stores stay, for any read that names the field in another way. */
static void shadow_on(Flat *flat, FlatEdge *edge, const Access *field, int variable) {
    ProgramEdge *code = &edge->code;
    const Term **values = ARENA_NEW(flat->arena, const Term *, code->inputs.count);
    for (int i = 0; i < code->inputs.count; i++)
        if (code->inputs.items[i].kind == INPUT_READ &&
            is_same_place(&code->inputs.items[i].access, field))
            values[i] = term_variable(flat->arena, variable);
    replace_reads(flat, code, values);
    const Reason *lost = NULL;
    bool is_lost = edge->is_opening;
    ARRAY_EACH (store, code->stores) {
        if (store->kind == STORE_VALUE && is_same_place(&store->access, field)) {
            assign(flat, code, variable, store->value);
        } else if (may_hit(flat, code, store, field)) {
            is_lost = true;
            lost = store->reason ? store->reason
                                 : reason_new(flat->arena, REASON_UNKNOWN_CONTENTS, field->name);
        }
    }
    ARRAY_UNSHARE(flat->arena, edge->havocs);
    if (is_lost)
        ARRAY_PUSH(flat->arena, &edge->havocs,
                   (Havoc){.variable = variable,
                           .reason = lost ? lost
                                          : reason_new(flat->arena, REASON_UNKNOWN_CONTENTS,
                                                       field->name)});
}

static void shadow_cursors(Flat *flat) {
    const Input *found;
    for (int i = 0; i < MOST_CURSORS && (found = find_cursor(flat)); i++) {
        Input read = *found;
        int variable = flat_add_variable(
            flat, (ProgramVariable){read.access.name, flat->entry, read.type,
                                    .meaning = {.kind = MEANS_MEMORY, .lvalue = read.site}});
        ARRAY_EACH (edge, flat->edges)
            shadow_on(flat, edge, &read.access, variable);
    }
}

static void follow_pointers_anew(Flat *flat) {
    for (int i = 0; i < flat->variables.count; i++) {
        FlatVariable *variable = &flat->variables.items[i];
        variable->target = variable->about.is_address ? i : POINTS_NOWHERE;
        variable->root = i;
        variable->offset = 0;
        variable->may_be_null = variable->has_escaped = false;
        variable->is_stable = true;
    }
    flat_follow_pointers(flat);
}

void flat_see_through_copies(Flat *flat) {
    propagate(flat);
    int count = flat->variables.count;
    if (flat->plan.start == START_AT_LOOP)
        return;
    Candidate *candidates = find_candidates(flat);
    Candidate *all = ARENA_NEW(flat->arena, Candidate, flat->variables.count);
    for (int i = 0; i < count; i++)
        all[i] = candidates[i];
    if (flat->variables.count > count)
        ARRAY_EACH (edge, flat->edges)
            promote_on(flat, all, &edge->code);
    if (!flat_assumes(flat, PREMISE_VALID_ACCESSES))
        shadow_cursors(flat);
    if (flat->variables.count == count)
        return;
    follow_pointers_anew(flat);
    propagate(flat);
}

bool flat_assigns_shared(const Flat *flat, const ProgramEdge *edge) {
    ARRAY_EACH (update, edge->updates)
        if (flat_shares(flat, &flat->variables.items[update->variable].about))
            return true;
    return false;
}

static bool repeats_read(const Input *later, const Input *first) {
    return later->kind == INPUT_READ && first->kind == INPUT_READ && later->type.bits == 8 &&
           first->type.bits == 8 && later->type.is_signed == first->type.is_signed &&
           !later->access.is_bit_field && !first->access.is_bit_field && !later->fact &&
           later->constraint->kind == TERM_TRUE && first->access.condition->kind == TERM_TRUE &&
           term_same(later->access.address, first->access.address);
}

void flat_merge_reads(const Flat *flat, ProgramEdge *edge) {
    Arena *arena = flat->arena;
    const Term **values = NULL;
    for (int later = 1; later < edge->inputs.count; later++) {
        int first = 0;
        while (first < later &&
               !repeats_read(&edge->inputs.items[later], &edge->inputs.items[first]))
            first++;
        if (first == later)
            continue;
        values = values ? values : ARENA_NEW(arena, const Term *, edge->inputs.count);
        values[later] = term_input(arena, first);
    }
    if (values && !flat_assigns_shared(flat, edge))
        *edge = program_edge_substitute(arena, *edge, NULL, values);
}
