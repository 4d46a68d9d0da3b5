/* Büchi automata with accepting edges, and their construction from LTL. */
#ifndef DWINDLE_BUCHI_AUTOMATON_H
#define DWINDLE_BUCHI_AUTOMATON_H

#include "base/budget.h"
#include "buchi/bits.h"
#include "model/formula.h"

typedef struct {
    int to;
    Label label;
    bool is_accepting;
} BuchiEdge;

typedef ARRAY(BuchiEdge) BuchiEdges;

/* It starts in state 0, reads a letter with each edge, and accepts a word that has a run with
 * infinitely many accepting edges. */
typedef struct {
    ARRAY(BuchiEdges) states; /* the edges that leave each */
} Automaton;

/* What an atom stands for: a proposition or its negation. Proposition -1 is `true`. */
typedef struct {
    int proposition;
    bool is_negated;
} Literal;

/* An automaton for the words that satisfy the formula, or that violate it if `is_negated`.
 * `literals` has an entry for each atom. False if the budget or BITS_CAPACITY is too small. */
bool automaton_from_formula(Arena *arena, Budget *budget, const Formula *formula, bool is_negated,
                            const Literal *literals, Automaton *result);

/* The same language, with only the start and the states that lie on an accepting run.
 * So the start has no edge if and only if the language is empty. */
Automaton automaton_trim(Arena *arena, const Automaton *self);

/* The same language, trimmed, and with as few states and edges as the budget lets simulation find.
 */
Automaton automaton_reduce(Arena *arena, Budget *budget, const Automaton *self);

/* Whether the state has an accepting loop for every letter, so that it accepts every word. */
bool automaton_accepts_all(const Automaton *self, int state);

#endif
