/* Says which calls an undecided loop depends on. */
#ifndef DWINDLE_PROVE_PROGRAM_ISOLATED_H
#define DWINDLE_PROVE_PROGRAM_ISOLATED_H

#include "prove/program_run.h"

/* If the result has no evidence, decides the goal's loop without the bodies of its callees. An
 * answer to that replaces the result, and is never more than conditional. */
void isolated_name_calls(const RunGoal *goal, Budget *budget, Result *result);

#endif
