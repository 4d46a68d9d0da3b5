/* Refuting a goal by a run into an undefined step. */
#ifndef DWINDLE_PROVE_PROGRAM_UNDEFINED_H
#define DWINDLE_PROVE_PROGRAM_UNDEFINED_H

#include "prove/program_run.h"

/* The run starts in `main`, or makes the step whatever the caller of the loop's function passes.
 * Without one, the result is unknown and has no reason. */
Result undefined_find(const RunGoal *goal, Budget *budget);

#endif
