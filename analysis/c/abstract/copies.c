/* Sees through copies of pointers, most of which come from inlining.
 *
 * A copy `v = w + c` is available at a location if each path there makes it, and changes neither
 * variable afterwards. An access through v is then one through w, so that `rec[0]` in a callee is
 * the caller's `rec[0]`. A local pointer whose address serves only for such accesses, as the end
 * pointer of `strtol` does, then becomes a variable. */
#include "c/abstract/copies.h"

enum { MOST_COPIES = 32, LONGEST_CHAIN = 4 };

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
    *edge = program_edge_substitute(flat->arena, *edge, NULL, values);
    for (int i = 0; i < edge->inputs.count; i++)
        if (values[i])
            edge->inputs.items[i] = (Input){.kind = INPUT_CHOICE, .constraint = term_truth(true)};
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

static void follow_pointers_anew(Flat *flat) {
    for (int i = 0; i < flat->variables.count; i++) {
        FlatVariable *variable = &flat->variables.items[i];
        *variable = (FlatVariable){.about = variable->about,
                                   .target = variable->about.is_address ? i : POINTS_NOWHERE,
                                   .root = i,
                                   .is_stable = true};
    }
    flat_follow_pointers(flat);
}

void flat_see_through_copies(Flat *flat) {
    propagate(flat);
    int count = flat->variables.count;
    Candidate *candidates = flat->plan.start == START_AT_LOOP ? NULL : find_candidates(flat);
    if (flat->variables.count == count)
        return;
    Candidate *all = ARENA_NEW(flat->arena, Candidate, flat->variables.count);
    for (int i = 0; i < count; i++)
        all[i] = candidates[i];
    ARRAY_EACH (edge, flat->edges)
        promote_on(flat, all, &edge->code);
    follow_pointers_anew(flat);
    propagate(flat);
}
