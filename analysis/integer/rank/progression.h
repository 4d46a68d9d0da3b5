/* Runs of one transition along a straight line: the states x + k*d with the choices c + k*e.
 * Guards are convex, so such a run is possible if its first and its last step are. */
#ifndef DWINDLE_INTEGER_RANK_PROGRESSION_H
#define DWINDLE_INTEGER_RANK_PROGRESSION_H

#include "math/transition.h"

/* These two give a transition from x to the stride d. Its choices are c, then d, then e. */

/* The run never ends. A stride of zero is a fixed point. With a `rate` above 1 it passes over some
 * states of the line, and goes from k to rate*k + 1: a geometric argument (Leike and Heizmann
 * 2018). */
Transition progression_endless(Arena *arena, const Transition *step, int rate);
/* The run has at least two steps. */
Transition progression_begun(Arena *arena, const Transition *step);

/* `solution` satisfies the guard of `progression_begun`. */

/* Takes `step` any positive number of times with that stride; the number is the first choice. */
Transition progression_repeat(Arena *arena, const Transition *step, const Num *solution);
/* The greatest number of steps; false if there is no limit. */
bool progression_length(const Transition *step, const Num *solution, Num *length);

#endif
