/* A program that runs together with an automaton, which reads the state after each step. */
#ifndef DWINDLE_BUCHI_PRODUCT_H
#define DWINDLE_BUCHI_PRODUCT_H

#include "buchi/alphabet.h"
#include "model/system.h"

typedef struct {
    /* Over the program's variables. An edge is a copy of one of the program's, or a move of the
     * automaton, which has no span and only tests its label. */
    System system;
    /* For each edge: the label if it is a move, else NULL. */
    const Label *const *labels;
} Product;

/* It has an accepting infinite run if and only if the program has a run with infinitely many
 * steps whose letters the automaton accepts. `ignores_stuttering` promises that repeating a letter
 * never changes whether a word is accepted, as for any formula without X. */
Product product_new(Arena *arena, const System *program, const Automaton *automaton,
                    const Alphabet *alphabet, bool ignores_stuttering);

#endif
