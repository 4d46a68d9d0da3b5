/* Whether any sequence of states at all satisfies a formula. */
#ifndef DWINDLE_BUCHI_SATISFIABLE_H
#define DWINDLE_BUCHI_SATISFIABLE_H

#include "base/budget.h"
#include "model/formula.h"

/* True only if none satisfies the property's formula, or its negation if `is_negated`.
 * Of an atom without a term it assumes only that the same text means the same. */
bool property_is_unsatisfiable(Budget *budget, const Property *property, bool is_negated);

#endif
