/* Satisfiability of formulas, by Z3. Z3 starts at the first use and costs about 10 ms,
 * so callers that can do with math/lp.h should. */
#ifndef DWINDLE_MATH_SMT_H
#define DWINDLE_MATH_SMT_H

#include "base/budget.h"
#include "math/term.h"

typedef struct Smt Smt;

/* Variables and inputs range over `domain`. Terms given to the solver must outlive it. */
Smt *smt_new(Domain domain);
void smt_delete(Smt *self);

void smt_push(Smt *self);
void smt_pop(Smt *self);
void smt_assert(Smt *self, const Term *formula);

/* SEARCH_FOUND: there is a model. SEARCH_NONE: there is none. */
SearchOutcome smt_check(Smt *self, Budget *budget);
/* After SEARCH_FOUND and until the next check. */
Num smt_variable_value(Smt *self, int variable);

/* One query. On SEARCH_FOUND, sets values[0..count-1] to the variables' values. */
SearchOutcome smt_solve(Budget *budget, Domain domain, const Term *formula, Num *values, int count);

/* Whether the clock, and not the count of work, has stopped a query of this process. */
bool smt_has_stalled(void);

#endif
