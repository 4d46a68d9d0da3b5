/* Evidence that a transition system has an accepting infinite run.
 *
 * From the start values, the stem leads to a state of the first case. The cases together are a
 * recurrent set: each state of a case can take one of its moves, and so reach a state of that
 * move's target. Every input is given, so the evidence determines the run, and checking it needs no
 * quantifier. Only exact edges may occur.
 *
 * The run accepts for one of two reasons. If no case has a distance, each cycle of moves has an
 * accepting edge. Otherwise a move without one counts only where it makes the distance fall, as
 * model/proof.h defines that for tuples; so an inner loop that does not accept is always left. */
#ifndef DWINDLE_MODEL_COUNTEREXAMPLE_H
#define DWINDLE_MODEL_COUNTEREXAMPLE_H

#include "model/system.h"

/* One edge, and a term for each of its inputs. */
typedef struct {
    int edge;
    const Term *const *inputs;
} Stride;

typedef ARRAY(Stride) Strides;

/* A path, taken `rounds` times. Its terms have one variable: the number of the round, from 0. */
typedef struct {
    Strides path;
    Num rounds;
    /* NULL if there is one round. Otherwise each variable's value before a round. A NULL entry
     * leaves the value unknown from here on, and the run must not depend on it. */
    const Term *const *closed_forms;
} Leg;

/* The inputs of the whole path are terms over the state in which the move starts. */
typedef struct {
    Strides path;
    int target; /* the number of a case */
} Move;

typedef ARRAY(Move) Moves;

typedef struct {
    int location;
    const Term *states; /* a formula */
    Moves moves;
    Terms distance;
} RecurrentCase;

typedef ARRAY(RecurrentCase) RecurrentCases;

typedef struct Counterexample {
    const Num *start; /* for each variable */
    ARRAY(Leg) stem;
    RecurrentCases cases;
} Counterexample;

#endif
