/* Seeded integer terms of every kind but inputs and quantifiers. */
#ifndef DWINDLE_TESTS_RANDOM_TERM_H
#define DWINDLE_TESTS_RANDOM_TERM_H

#include "base/random.h"
#include "math/term.h"

const Term *random_number_term(Arena *arena, Random *random, int variable_count, int depth);
const Term *random_formula_term(Arena *arena, Random *random, int variable_count, int depth);

#endif
