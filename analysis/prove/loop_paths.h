/* A loop's paths as rational polyhedra, for the searches in integer/rank. */
#ifndef DWINDLE_PROVE_LOOP_PATHS_H
#define DWINDLE_PROVE_LOOP_PATHS_H

#include "integer/rank/ranker.h"
#include "math/integer_hull.h"
#include "model/loop.h"

/* Polyhedra that have the loop's steps over the ranker's domain, and perhaps more. */
typedef struct {
    const Loop *loop;
    Paths paths; /* those that are not empty */
    /* For each path of the loop, over x and x'. */
    const Constraints *relations;
    /* The number of a path that may have more than the convex hull of its steps, or 0. With 0,
     * a function that these paths lack does not exist. */
    int loose_path;
    HullOutcome why_loose;
} LoopPaths;

/* The paths as written; over the integers, x < y becomes x + 1 <= y. False if the budget ended. */
bool loop_paths_read(const Ranker *ranker, const Loop *loop, LoopPaths *self);

/* Replaces the paths by as much of their integer hulls as `work` and the options give.
 * SEARCH_FOUND: some path has changed. SEARCH_NONE: none has. */
SearchOutcome loop_paths_tighten(const Ranker *ranker, HullOptions options, int64_t work,
                                 LoopPaths *self);

/* Whether some path has a step over the ranker's domain. */
SearchOutcome loop_paths_have_step(const Ranker *ranker, const LoopPaths *self);

/* Looks for a state that a path leaves as it is. Sets the path's position in the loop. */
SearchOutcome loop_find_fixed_point(const Ranker *ranker, const Loop *loop, int *path, Num *state);

#endif
