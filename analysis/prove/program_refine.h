/* Deciding a loop, or termination, with one precision that grows. */
#ifndef DWINDLE_PROVE_PROGRAM_REFINE_H
#define DWINDLE_PROVE_PROGRAM_REFINE_H

#include "prove/program_callers.h"
#include "prove/program_run.h"

typedef struct {
    const RunGoal *goal;
    SystemPlans starts; /* at the least precision, from the nearest start to the farthest */
    Budget *whole;      /* pays for executing a counterexample */
} Refinement;

/* With a verdict, `plan` is that of its system. */
Result refinement_decide(Refinement refinement, Budget *budget, SystemPlan *plan);

#endif
