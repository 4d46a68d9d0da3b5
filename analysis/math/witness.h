/* Terms that stand in for existentially quantified variables. */
#ifndef DWINDLE_MATH_WITNESS_H
#define DWINDLE_MATH_WITNESS_H

#include "math/term.h"

/* `model` gives the variables 0..first+count-1 values that satisfy `formula`, which has no inputs.
 * Returns a term over the variables below `first` for each of the `count` others. The terms satisfy
 * the formula at the model's values of their variables, and as a rule at many more. */
const Term *const *witness_find(Arena *arena, Domain domain, const Term *formula, const Num *model,
                                int first, int count);

#endif
