/* What the searches for a loop's ranking functions share. They all work over the rationals; they
 * are complete for the integers when each path is its own integer hull. */
#ifndef DWINDLE_INTEGER_RANK_RANKER_H
#define DWINDLE_INTEGER_RANK_RANKER_H

#include "base/log.h"
#include "math/polyhedron.h"
#include "math/transition.h"
#include "model/options.h"
#include "model/ranking.h"

typedef struct {
    Arena *arena;
    Budget *budget;
    Log *log;
    /* Its domain only says whether a function may be rounded to suit integer states. */
    const Options *options;
    int variable_count;
    const char *const *names;
} Ranker;

/* A path that is not empty. Its closure is what gets ranked. */
typedef struct {
    Transition step;
    int number;            /* as in the file */
    Generators generators; /* of the guard, once something has needed them */
} Path;

typedef ARRAY(Path) Paths;

/* The same ranker with at most `work` of its budget, which is kept in `*part`. */
Ranker ranker_part(const Ranker *self, Budget *part, int64_t work);

/* Adds the steps of `path` that meet `extra`, unless there is none. False if the budget ended. */
bool paths_add_restricted(const Ranker *ranker, Paths *self, const Path *path, Constraint extra);
/* Sets path->generators. False if the budget ended. */
bool path_find_generators(const Ranker *ranker, Path *path);

/* drop(x) - drop(x') + level(x), which is a form over a path's state and choices. */
typedef struct {
    Affine drop;
    Affine level;
} Measure;

Affine measure_on(Arena *arena, Measure self, const Path *path);
/* The infimum over one or more paths. SEARCH_NONE: there is no lower bound. */
SearchOutcome paths_minimum(const Ranker *ranker, Paths paths, Measure measure, Num *minimum);

/* Whether the measure is at least `*bound` on the path; for NULL, whether it has a lower bound. */
SearchOutcome path_is_above(const Ranker *ranker, const Path *path, Measure measure,
                            const Num *bound);

/* Whether the functions' values are integers, so that a drop above 0 is a drop of 1 or more. */
bool ranker_rounds(const Ranker *self);
/* The least constant that lifts `minimum` to `bound`, rounded as the options allow. */
Num ranker_least_constant(const Ranker *self, Num minimum, int bound);

/* The sum of the coefficients' sizes. */
Num tuple_size(Affines tuple);

#endif
