/* From a run of the graph to the evidence about the system. */
#ifndef DWINDLE_INTEGER_REFUTE_STEM_H
#define DWINDLE_INTEGER_REFUTE_STEM_H

#include "integer/refute/refuter.h"

/* The hops lead from `start`, a state of node 0, into the first case. Finds their inputs, and ends
 * the stem as early as it can. NULL if a repetition has no inputs of the form a + b * round. */
const Counterexample *stem_realize(Refuter *refuter, const Num *start, Hops hops,
                                   RecurrentCases cases);

#endif
