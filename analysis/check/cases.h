/* Deciding linear formulas by splitting cases over exact LP, which spares the start of Z3. */
#ifndef DWINDLE_CHECK_CASES_H
#define DWINDLE_CHECK_CASES_H

#include "base/budget.h"
#include "math/term.h"

/* Whether `formula` has a solution. Gives up if that takes many cases, or depends on a part that
 * is not linear. The number of cases tried is proportional to `patience`, which starts at 1. */
SearchOutcome cases_solve(Budget *budget, Domain domain, const Term *formula, int patience);

#endif
