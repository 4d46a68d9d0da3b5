/* The states of a loop with two variables: each path's guard, with its integer points and their
 * hull, the recurrent set, and a run. */
#ifndef DWINDLE_REPORT_PLANE_H
#define DWINDLE_REPORT_PLANE_H

#include "report/timeline.h"

/* Adds the member `plane` to `json`, unless no path can run or the budget ends first. */
void plane_add_json(Arena *arena, Budget *budget, Domain domain, const Result *result,
                    const Timeline *timeline, cJSON *json);

#endif
