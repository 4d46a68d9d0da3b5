/* Polyhedral recurrent sets of a cycle of transitions.
 * Over the rationals the results are exact. Over the integers they are candidates, since
 * divisibility is left out; whoever uses one must find its integer successors. */
#ifndef DWINDLE_INTEGER_RANK_RECURRENT_H
#define DWINDLE_INTEGER_RANK_RECURRENT_H

#include "math/transition.h"

/* `set` is a recurrent set of the whole cycle. Sets sets[i] to the states before steps[i] that lead
 * back into it. */
bool recurrent_along_cycle(Arena *arena, Budget *budget, Domain domain, const Transition *steps,
                           int count, Constraints set, Constraints *sets);

/* Keeps the states in which the bounds that they could leave do not fall. Unless `member` is NULL,
 * the set contains that state. */
bool recurrent_by_monotonicity(Arena *arena, Budget *budget, Domain domain, const Transition *step,
                               const Num *member, Constraints *set);

#endif
