/* Conditional termination: for which states a loop that can run for ever does end. */
#ifndef DWINDLE_PROVE_CONDITION_H
#define DWINDLE_PROVE_CONDITION_H

#include "base/budget.h"
#include "model/options.h"
#include "model/result.h"

/* `result` refutes termination. With little work, looks for a condition on the state in which the
 * run's loop is entered, such that the goal is proved if each entry meets it, and some run that
 * meets it completes a round of the loop. Adds it to the result, with a note. */
void condition_find(Arena *arena, Budget *budget, const Options *options, Result *result);

#endif
