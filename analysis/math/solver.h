/* The process's one Z3 context and its solvers, for the files of math/ alone. */
#ifndef DWINDLE_MATH_SOLVER_H
#define DWINDLE_MATH_SOLVER_H

#include "base/budget.h"

#include <z3.h>

Z3_context solver_context(void);

/* An empty solver. Setting one up costs more than a small query, so they are used again. */
Z3_solver solver_take(void);
/* `levels` is the number of pushes that were not popped. */
void solver_return(Z3_solver solver, int levels);

/* On SEARCH_FOUND, sets `*model`, which has a reference for the caller to give up. */
SearchOutcome solver_check(Z3_solver solver, Budget *budget, Z3_model *model);

/* Whether a query of this process has gone on long after its clock ran out. */
bool solver_has_overrun(void);

#endif
