/* Explanations for loop files. Each function gives what the budget allows, which may be nothing. */
#ifndef DWINDLE_EXPLAIN_LOOP_H
#define DWINDLE_EXPLAIN_LOOP_H

#include "base/budget.h"
#include "model/options.h"
#include "model/result.h"

/* Accepts the components as the first kind of function for which the checker does,
 * or else finds a step that they do not rank. */
CandidateCheck candidate_check(Arena *arena, Budget *budget, Domain domain, const Loop *loop,
                               Affines components);

/* For a result that has no ranking function. NULL unless it is shown that some paths have none. */
const RankingObstacle *obstacle_find(Arena *arena, Budget *budget, const Options *options,
                                     const Result *result);

/* The function has passed the checker. */
PathRoles roles_find(Arena *arena, Budget *budget, Domain domain, const Loop *loop,
                     const Ranking *ranking);

/* Takes at most half of the time that is left. */
const ClassComparison *classes_compare(Arena *arena, Budget *budget, const Options *options,
                                       const Loop *loop);

#endif
