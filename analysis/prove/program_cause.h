/* Which loop a run hangs in, so that one cause gives one alarm. */
#ifndef DWINDLE_PROVE_PROGRAM_CAUSE_H
#define DWINDLE_PROVE_PROGRAM_CAUSE_H

#include "prove/program_run.h"

/* Whether the goal is a loop with no exit and no effect. */
bool cause_is_halt(const RunGoal *goal);

/* The loop, other than the goal's, whose head the instruction of that function is; or no span. */
Span cause_at(const RunGoal *goal, int function, int head);
/* The outermost loop whose head the cycle of the counterexample passes, unless it passes that of
 * the goal. */
Span cause_of_counterexample(const RunGoal *goal, const Result *result);

#endif
