/* What a verdict about a System or a run still depends on in the program. */
#ifndef DWINDLE_PROVE_PROGRAM_CAVEATS_H
#define DWINDLE_PROVE_PROGRAM_CAVEATS_H

#include "prove/program_run.h"

/* For a hang that was found with unseen code as the environment: adds what it needs of that code.
 * `blamed` is what stood in the way without. */
void caveats_of_environment(const RunGoal *goal, Reason blamed, Result *result);

/* Adds what the run waits for, and what handlers, volatile objects, other files and assumptions
 * that are off could change. Withholds the verdict if anything could. */
void caveats_add(const RunGoal *goal, Result *result);

#endif
