/* Evidence that a transition system has no accepting infinite run.
 *
 * The proof is a graph of cases. A case is a location, an invariant and a tuple of functions. The
 * cases' locations cut every cycle that a run can reach, and a block is a path from one such
 * location to the next. The first case covers every start state. From each state of a case, each
 * block leads into the invariant of one of the case's successors, and the tuple either
 *
 *   falls: for some i, f_i(x) >= 0 and f_i(x) - g_i(x') >= 1, and f_j(x) >= g_j(x') for j < i; or
 *   stays: f_j(x) >= g_j(x') for all j, which only a block without an accepting edge may do.
 *
 * Here g is the successor's tuple, and short tuples are padded with zeroes. A tuple cannot fall
 * for ever: take the least i that falls infinitely often. From some point on that component never
 * grows, yet again and again it loses 1 while not negative. A multiphase function is such a tuple
 * too, since i may depend on the state. */
#ifndef DWINDLE_MODEL_PROOF_H
#define DWINDLE_MODEL_PROOF_H

#include "math/term.h"

typedef struct {
    int location;
    const Term *invariant;
    Affines tuple;
    Ints successors; /* numbers of cases */
} ProofCase;

typedef struct Proof {
    ARRAY(ProofCase) cases;
    const bool *is_cut; /* for each location: blocks end here */
} Proof;

#endif
