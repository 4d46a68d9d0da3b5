/* Fairness assumptions for violated liveness properties. */
#ifndef DWINDLE_EXPLAIN_FAIRNESS_H
#define DWINDLE_EXPLAIN_FAIRNESS_H

#include "base/budget.h"
#include "model/formula.h"
#include "model/options.h"
#include "model/program.h"
#include "model/result.h"

/* Whether `work` is enough to try a few assumptions on the system of a refuted property. */
bool fairness_is_affordable(const Result *result, int64_t work);

/* An assumption F, made of `[]<>AP(...)`, such that
 *  - `F ==> formula` is proved of the program,
 *  - a checked run of the program satisfies F and meets each trigger of the formula, and
 *  - `F ==> formula` is not true by logic alone;
 * or NULL, as for a property that promises nothing to happen. Its span is left to the caller. */
Fairness *fairness_find(Arena *arena, Budget *budget, const Options *options,
                        const Program *program, const Property *property, const Result *result);

#endif
