/* Solutions that people can read: where it is cheap, their values are as near to zero as possible.
 * `dimension` covers every variable that occurs; those that do not occur become 0. */
#ifndef DWINDLE_MATH_POINT_H
#define DWINDLE_MATH_POINT_H

#include "base/budget.h"
#include "math/term.h"

SearchOutcome point_of_constraints(Budget *budget, Domain domain, Constraints constraints,
                                   Num *point, int dimension);

/* The formula has no inputs. Z3 starts only if a few linear programs do not decide it. */
SearchOutcome point_of_formula(Budget *budget, Domain domain, const Term *formula, Num *point,
                               int dimension);

#endif
