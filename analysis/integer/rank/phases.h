/* Multiphase functions whose constants are left open.
 *
 * With drop(f) = f(x) - f(x'), the tuple <f_1, ..., f_d> is multiphase if drop(f_i) >= 1 wherever
 * f_1, ..., f_(i-1) are all negative, and nowhere all d are negative. Raising a constant never
 * hurts, so take the constants to be large. What then counts of a path is its cone of rays.
 * By Motzkin's theorem, suitable constants exist exactly when on each path
 *
 *   - for each i, either drop(f_i) >= 1 on the whole path, or i > 1 and no ray r has
 *     f_1(r) < 0, ..., f_(i-1)(r) < 0 and drop(f_i)(r) <= 0; and
 *   - no ray makes all d components negative.
 *
 * An integer hull has the rays of its path, so the same holds over the integers. */
#ifndef DWINDLE_INTEGER_RANK_PHASES_H
#define DWINDLE_INTEGER_RANK_PHASES_H

#include "integer/rank/ranker.h"

/* The rays of a guard that has no strict constraint. The array may be pushed to. */
Constraints phases_cone(Arena *arena, const Transition *step);

/* Looks for a ray of the path that breaks one of the conditions, and sets `ray`, which has the
 * path's dimension. The first component must drop by 1 on the path. */
SearchOutcome phases_find_violation(const Ranker *ranker, Path *path, Affines tuple, Num *ray);

/* For a tuple that meets the conditions: leaves out the variables that it can do without,
 * and sets least integer constants. False if the budget ended. */
bool phases_finish(const Ranker *ranker, Paths paths, Affines tuple);

/* Tries to finish one path with each phase, by LP alone. SEARCH_NONE proves nothing. */
SearchOutcome phases_find_greedily(const Ranker *ranker, Paths paths, int deepest, Affines *tuple);

#endif
