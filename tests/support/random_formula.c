#include "support/random_formula.h"

const Formula *random_formula(Arena *arena, Random *random, int size, int atom_count,
                              bool allows_next) {
    Formula *formula = ARENA_NEW(arena, Formula, 1);
    if (size == 0) {
        formula->atom = random_between(random, 0, atom_count - 1);
        return formula;
    }
    formula->kind = (FormulaKind)random_between(random, FORMULA_NOT, FORMULA_RELEASE);
    if (formula->kind == FORMULA_NEXT && !allows_next)
        formula->kind = FORMULA_ALWAYS;
    bool is_binary = formula->kind >= FORMULA_AND;
    int left_size = is_binary ? random_between(random, 0, size - 1) : size - 1;
    formula->left = random_formula(arena, random, left_size, atom_count, allows_next);
    if (is_binary)
        formula->right =
            random_formula(arena, random, size - 1 - left_size, atom_count, allows_next);
    return formula;
}
