#include "c/abstract/needs.h"

#include <string.h>

static void use_leaf(void *context, const Term *term) {
    Uses *self = context;
    if (term->kind == TERM_VARIABLE && self->visit)
        self->visit(self->context, term->index);
    if (term->kind != TERM_INPUT || self->is_used[term->index])
        return;
    self->is_used[term->index] = true;
    const Input *input = &self->inputs->items[term->index];
    uses_add(self, input->constraint);
    uses_add(self, input->value);
    uses_add(self, input->origin);
    uses_add(self, input->exact_when);
}

void uses_add(Uses *self, const Term *term) {
    if (term)
        term_visit(term, use_leaf, self);
}

void uses_add_guard(Uses *self, const ProgramEdge *edge) {
    uses_add(self, edge->guard);
    ARRAY_EACH (input, edge->inputs)
        if (input->may_trap)
            uses_add(self, input->exact_when);
}

static void add_to_set(void *context, int variable) {
    ((uint64_t *)context)[variable / 64] |= UINT64_C(1) << (variable % 64);
}

static void remove_from_set(uint64_t *set, int variable) {
    set[variable / 64] &= ~(UINT64_C(1) << (variable % 64));
}

static uint64_t *set_at(const Needs *self, int location) {
    return self->bits + (size_t)location * (size_t)self->words;
}

/* Whether that adds anything. */
static bool merge(const Needs *self, uint64_t *set, const uint64_t *more) {
    uint64_t added = 0;
    for (int i = 0; i < self->words; i++) {
        added |= more[i] & ~set[i];
        set[i] |= more[i];
    }
    return added != 0;
}

/* The guard's variables are there already. */
static bool pass_back(const Needs *self, const FlatEdge *edge, uint64_t *set, Uses uses) {
    const ProgramEdge *code = &edge->code;
    memcpy(set, set_at(self, code->to), (size_t)self->words * sizeof *set);
    ARRAY_EACH (update, code->updates)
        remove_from_set(set, update->variable);
    ARRAY_EACH (havoc, edge->havocs)
        remove_from_set(set, havoc->variable);
    uses.context = set;
    ARRAY_EACH (update, code->updates)
        if (needs_at(self, code->to, update->variable))
            uses_add(&uses, update->value);
    return merge(self, set_at(self, code->from), set);
}

Needs needs_find(const Flat *flat) {
    Arena *arena = flat->arena;
    Needs self = {.words = flat->variables.count / 64 + 1};
    self.bits = arena_alloc(arena, (size_t)flat->locations.count, (size_t)self.words * 8);
    self.always = ARENA_NEW(arena, uint64_t, self.words);
    ARRAY_EACH (atom, flat->atoms)
        uses_add(&(Uses){.visit = add_to_set, .context = self.always}, atom->formula);

    Ints *entering = ARENA_NEW(arena, Ints, flat->locations.count);
    Uses *uses = ARENA_NEW(arena, Uses, flat->edges.count);
    bool *is_open = ARENA_NEW(arena, bool, flat->edges.count);
    Ints open = {0};
    for (int i = 0; i < flat->edges.count; i++) {
        const ProgramEdge *code = &flat->edges.items[i].code;
        uses[i] = (Uses){&code->inputs, ARENA_NEW(arena, bool, code->inputs.count), add_to_set,
                         set_at(&self, code->from)};
        uses_add_guard(&uses[i], code);
        if (code->is_step)
            merge(&self, set_at(&self, code->to), self.always);
        ARRAY_PUSH(arena, &entering[code->to], i);
        ARRAY_PUSH(arena, &open, i);
        is_open[i] = true;
    }
    uint64_t *set = ARENA_NEW(arena, uint64_t, self.words);
    while (open.count) {
        int number = open.items[--open.count];
        is_open[number] = false;
        if (!pass_back(&self, &flat->edges.items[number], set, uses[number]))
            continue;
        ARRAY_EACH (earlier, entering[flat->edges.items[number].code.from]) {
            if (!is_open[*earlier])
                ARRAY_PUSH(arena, &open, *earlier);
            is_open[*earlier] = true;
        }
    }

    memcpy(set, self.always, (size_t)self.words * sizeof *set);
    for (int i = 0; i < flat->locations.count; i++)
        merge(&self, set, set_at(&self, i));
    self.is_ever_needed = ARENA_NEW(arena, bool, flat->variables.count);
    for (int i = 0; i < flat->variables.count; i++)
        self.is_ever_needed[i] = set[i / 64] >> (i % 64) & 1;
    return self;
}
