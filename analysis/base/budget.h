/* Limits on a search. Work is counted, so the same input stops at the same point;
 * the clock is only a backstop. One unit of work is meant to cost about a microsecond. */
#ifndef DWINDLE_BASE_BUDGET_H
#define DWINDLE_BASE_BUDGET_H

#include <stdbool.h>
#include <stdint.h>

#define WORK_PER_MILLISECOND INT64_C(1000)

typedef enum { SEARCH_FOUND, SEARCH_NONE, SEARCH_GAVE_UP } SearchOutcome;

typedef struct Budget {
    struct Budget *parent;
    int64_t left;
    int64_t spent;
    int64_t next_clock_reading;
    double deadline; /* 0 for none */
} Budget;

/* Unlimited work for `seconds`, or for ever if that is 0. */
Budget budget_new(double seconds);
/* At most `work` units, which `parent` pays as well. */
Budget budget_part(Budget *parent, int64_t work);

/* Records `work`; false once the budget is used up. */
bool budget_spend(Budget *self, int64_t work);
bool budget_is_used_up(Budget *self);
int64_t budget_work_left(const Budget *self);
/* Negative if there is no deadline. */
double budget_seconds_left(const Budget *self);

#endif
