/* What the search for runs on the Code decides. */
#ifndef DWINDLE_PROVE_PROGRAM_SEARCH_H
#define DWINDLE_PROVE_PROGRAM_SEARCH_H

#include "prove/program_run.h"

typedef enum { EFFORT_GLANCE, EFFORT_FULL } Effort;

/* A run that hangs, or no evident verdict. It finds none for a property. `*is_worth_more` says
 * whether more effort might. */
Result search_goal(const RunGoal *goal, Budget *budget, Effort effort, bool *is_worth_more);

#endif
