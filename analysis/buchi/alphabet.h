/* The propositions of a property's automaton. */
#ifndef DWINDLE_BUCHI_ALPHABET_H
#define DWINDLE_BUCHI_ALPHABET_H

#include "buchi/automaton.h"

/* Atoms that are the same, or each other's negation, share a proposition. Different propositions
 * may still depend on each other, as x == 1 and x == 2 do. */
typedef struct {
    const Literal *literals; /* for each atom */
    Terms propositions;
} Alphabet;

/* From a formula for each atom. */
Alphabet alphabet_new(Arena *arena, Terms atoms);

const Term *alphabet_term(Arena *arena, const Alphabet *self, Label label);

#endif
