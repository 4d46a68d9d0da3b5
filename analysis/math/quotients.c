#include "math/quotients.h"

#include "base/map.h"

typedef struct {
    const Term *division; /* as a quotient */
    const Term *variable;
} Quotient;

typedef struct {
    Arena *arena;
    int first_free;
    Map rewritten;
    ARRAY(Quotient) quotients;
    Terms definitions;
} Rewriter;

/* Exactly one q meets the definition, so adding it changes no other variable's solutions.
 * With r = a - d*q, rounding down means 0 <= r < d. Truncating means |r| < |d|, where r is 0 or
 * has the sign of a. */
static const Term *define(Arena *arena, const Term *division, const Term *q) {
    const Term *zero = term_integer(arena, 0);
    const Term *a = division->items[0];
    const Term *size = term_constant(arena, num_abs(division->items[1]->value));
    const Term *r = term_subtract(arena, a, term_multiply(arena, division->items[1], q));
    const Term *rounds_down =
        term_and(arena, term_at_most(arena, zero, r), term_less(arena, r, size));
    if (division->kind == TERM_FLOOR_QUOTIENT)
        return rounds_down;
    const Term *rounds_up = term_and(arena, term_at_most(arena, r, zero),
                                     term_less(arena, term_negate(arena, size), r));
    return term_or(arena, term_and(arena, term_at_most(arena, zero, a), rounds_down),
                   term_and(arena, term_less(arena, a, zero), rounds_up));
}

static const Term *name_division(Rewriter *self, const Term *term) {
    Arena *arena = self->arena;
    bool truncates = term->kind == TERM_QUOTIENT || term->kind == TERM_REMAINDER;
    const Term *division =
        term_make(arena, truncates ? TERM_QUOTIENT : TERM_FLOOR_QUOTIENT, term->items, 2);
    const Term *q = NULL;
    ARRAY_EACH (known, self->quotients)
        if (term_same(known->division, division))
            q = known->variable;
    if (!q) {
        q = term_variable(arena, self->first_free + self->quotients.count);
        ARRAY_PUSH(arena, &self->quotients, (Quotient){division, q});
        ARRAY_PUSH(arena, &self->definitions, define(arena, division, q));
    }
    if (term->kind == division->kind)
        return q;
    return term_subtract(arena, term->items[0], term_multiply(arena, term->items[1], q));
}

static const Term *rewrite(Rewriter *self, const Term *term) {
    if (term->count == 0 || term->kind == TERM_EXISTS)
        return term;
    const Term *result = map_get(&self->rewritten, map_key(term));
    if (result)
        return result;
    const Term **operands = ARENA_NEW(self->arena, const Term *, term->count);
    for (int i = 0; i < term->count; i++)
        operands[i] = rewrite(self, term->items[i]);
    result = term_make(self->arena, term->kind, operands, term->count);
    if (term_is_division(result) && result->items[1]->kind == TERM_CONSTANT)
        result = name_division(self, result);
    map_put(self->arena, &self->rewritten, map_key(term), result);
    return result;
}

const Term *without_quotients(Arena *arena, const Term *formula, int *dimension) {
    Rewriter self = {.arena = arena, .first_free = *dimension};
    const Term *rewritten = rewrite(&self, formula);
    *dimension += self.quotients.count;
    return term_and(arena, term_all(arena, self.definitions), rewritten);
}
