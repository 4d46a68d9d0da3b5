#include "support/random_term.h"

const Term *random_number_term(Arena *arena, Random *random, int variable_count, int depth) {
    TermKind kind =
        (TermKind)random_between(random, TERM_CONSTANT, depth > 0 ? TERM_IF : TERM_INPUT);
    if (kind == TERM_CONSTANT)
        return term_integer(arena, random_between(random, -4, 4));
    if (kind <= TERM_INPUT)
        return term_variable(arena, random_between(random, 0, variable_count - 1));
    const Term *a = random_number_term(arena, random, variable_count, depth - 1);
    const Term *b = kind == TERM_FLOOR_QUOTIENT || kind == TERM_MODULO
                        ? term_integer(arena, random_between(random, 1, 5))
                        : random_number_term(arena, random, variable_count, depth - 1);
    if (kind == TERM_IF)
        return term_if(arena, random_formula_term(arena, random, variable_count, depth - 1), a, b);
    return term_make(arena, kind, (const Term *[]){a, b}, 2);
}

const Term *random_formula_term(Arena *arena, Random *random, int variable_count, int depth) {
    TermKind kind = (TermKind)random_between(random, TERM_LESS, depth > 0 ? TERM_OR : TERM_EQUAL);
    const Term *operands[2];
    for (int i = 0; i < 2; i++)
        operands[i] = kind <= TERM_EQUAL
                          ? random_number_term(arena, random, variable_count, depth - 1)
                          : random_formula_term(arena, random, variable_count, depth - 1);
    return term_make(arena, kind, operands, kind == TERM_NOT ? 1 : 2);
}
