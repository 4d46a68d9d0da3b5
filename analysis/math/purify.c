#include "math/purify.h"

#include "base/map.h"

enum { MOST_DEFINITIONS = 8, LARGEST_FORMULA = 5000 };

typedef struct {
    Arena *arena;
    int dimension;
    Map results; /* for each subterm seen */
    Terms named; /* the terms that have a variable, in the order of those */
    Terms definitions;
} Purifier;

/* The variable for `term`; sets `is_new` if it still needs a definition. */
static const Term *name(Purifier *self, const Term *term, bool *is_new) {
    int index = 0;
    while (index < self->named.count && !term_same(self->named.items[index], term))
        index++;
    *is_new = index == self->named.count;
    if (*is_new)
        ARRAY_PUSH(self->arena, &self->named, term);
    return term_variable(self->arena, self->dimension + index);
}

static const Term *name_choice(Purifier *self, const Term *term) {
    Arena *arena = self->arena;
    bool is_new = false;
    const Term *value = term->kind == TERM_IF ? name(self, term, &is_new) : term;
    if (is_new) {
        const Term *then =
            term_and(arena, term->items[0], term_equal(arena, value, term->items[1]));
        const Term *otherwise = term_and(arena, term_not(arena, term->items[0]),
                                         term_equal(arena, value, term->items[2]));
        ARRAY_PUSH(arena, &self->definitions, term_or(arena, then, otherwise));
    }
    return value;
}

/* q = floor(a / d) is the one integer with 0 <= a - d*q < d. */
static const Term *name_floor(Purifier *self, const Term *a, Num divisor) {
    Arena *arena = self->arena;
    bool is_new = false;
    const Term *quotient = name(self, term_floor_quotient(arena, a, divisor), &is_new);
    const Term *rest = term_subtract(arena, a, term_scale(arena, divisor, quotient));
    if (is_new)
        ARRAY_PUSH(arena, &self->definitions,
                   term_and(arena, term_at_most(arena, term_integer(arena, 0), rest),
                            term_less(arena, rest, term_constant(arena, divisor))));
    return quotient;
}

/* Truncation is flooring once a negative dividend has been raised by d - 1. */
static const Term *name_division(Purifier *self, const Term *term) {
    Arena *arena = self->arena;
    const Term *a = term->items[0];
    Num divisor = term->items[1]->value;
    const Term *raised = a;
    if (term->kind == TERM_QUOTIENT || term->kind == TERM_REMAINDER) {
        const Term *most = term_constant(arena, num_subtract(num_abs(divisor), num_of(1)));
        raised = name_choice(self, term_if(arena, term_less(arena, a, term_integer(arena, 0)),
                                           term_add(arena, a, most), a));
    }
    const Term *quotient =
        term_scale(arena, num_of(num_sign(divisor)), name_floor(self, raised, num_abs(divisor)));
    if (term->kind == TERM_QUOTIENT || term->kind == TERM_FLOOR_QUOTIENT)
        return quotient;
    return term_subtract(arena, a, term_scale(arena, divisor, quotient));
}

static const Term *purify(Purifier *self, const Term *term) {
    const Term *result = term->count ? map_get(&self->results, map_key(term)) : term;
    if (result)
        return result;
    const Term **operands = ARENA_NEW(self->arena, const Term *, term->count);
    for (int i = 0; i < term->count; i++)
        operands[i] = purify(self, term->items[i]);
    result = term_make(self->arena, term->kind, operands, term->count);
    bool divides = result->kind >= TERM_QUOTIENT && result->kind <= TERM_MODULO &&
                   result->items[1]->kind == TERM_CONSTANT;
    result = divides ? name_division(self, result) : name_choice(self, result);
    map_put(self->arena, &self->results, map_key(term), result);
    return result;
}

static void count_term(void *counts, const Term *term) {
    int *count = counts;
    *count += term->kind >= TERM_QUOTIENT && term->kind <= TERM_IF;
}

const Term *term_purify(Arena *arena, const Term *formula, int *dimension) {
    int count = 0;
    if (formula->size <= LARGEST_FORMULA && !term_contains(formula, TERM_EXISTS))
        term_visit(formula, count_term, &count);
    if (count == 0)
        return formula;
    Purifier self = {.arena = arena, .dimension = *dimension};
    const Term *pure = purify(&self, formula);
    if (self.named.count > MOST_DEFINITIONS)
        return formula;
    *dimension += self.named.count;
    return term_and(arena, term_all(arena, self.definitions), pure);
}
