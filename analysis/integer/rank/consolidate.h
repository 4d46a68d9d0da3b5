/* From the directions of a weak lexicographic function to the function that is shown. */
#ifndef DWINDLE_INTEGER_RANK_CONSOLIDATE_H
#define DWINDLE_INTEGER_RANK_CONSOLIDATE_H

#include "integer/rank/ranker.h"

/* `weak` has integer coefficients and no constants. The result has the same dimension and the
 * least constants; if the options consolidate, the component that ranks a step drops by 1 or more.
 * False if the budget ended. */
bool consolidate(const Ranker *ranker, Paths paths, Affines weak, Affines *result);

#endif
