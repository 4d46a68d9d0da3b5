/* Deciding a goal under the user's rules, and otherwise finding what its answer depends on. */
#ifndef DWINDLE_PROVE_PROGRAM_WEIGH_H
#define DWINDLE_PROVE_PROGRAM_WEIGH_H

#include "prove/program_run.h"

/* Decides the goal under the rules of its program. */
typedef Result Decision(RunGoal *goal, Budget *budget);

Result program_weigh(const RunGoal *goal, Budget *budget, Decision *decide);

#endif
