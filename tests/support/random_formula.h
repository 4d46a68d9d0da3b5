/* Seeded LTL formulas. */
#ifndef DWINDLE_TESTS_RANDOM_FORMULA_H
#define DWINDLE_TESTS_RANDOM_FORMULA_H

#include "base/random.h"
#include "model/formula.h"

/* With `size` operators, over atoms 0..atom_count-1. */
const Formula *random_formula(Arena *arena, Random *random, int size, int atom_count,
                              bool allows_next);

#endif
