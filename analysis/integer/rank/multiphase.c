/* One path has a multiphase function of some depth exactly when it has a nested one (Ben-Amram and
 * Genaim, CAV 2017). For several paths, that gives bounds on the least depth: from below by each
 * path alone, and from above by a nested function for all. Z3 searches only between the bounds. */
#include "integer/rank/multiphase.h"

#include "integer/rank/nested.h"
#include "integer/rank/phase_search.h"
#include "integer/rank/phases.h"

/* Raises `*shallowest` to what each path needs alone. SEARCH_NONE if one has no function. */
static SearchOutcome bound_from_below(const Ranker *ranker, Paths paths, int deepest,
                                      int *shallowest) {
    ARRAY_EACH (path, paths) {
        Ranking alone;
        SearchOutcome outcome =
            rank_find_nested(ranker, (Paths){path, 1, 1}, *shallowest, deepest, &alone);
        if (outcome == SEARCH_NONE)
            log_step(ranker->log, "path %d alone has no multiphase function up to depth %d",
                     path->number, deepest);
        if (outcome != SEARCH_FOUND)
            return outcome;
        *shallowest = alone.components.count;
    }
    return SEARCH_FOUND;
}

/* Replaces `best`, which may have no components yet, if there is a shorter function.
 * SEARCH_NONE or SEARCH_FOUND mean that nothing is shorter than `best` is now. */
static SearchOutcome shorten(const Ranker *ranker, Paths paths, SolverWork limits, Ranking *best) {
    int shallowest = 2;
    int deepest = best->components.count ? best->components.count - 1 : ranker->options->max_depth;
    SearchOutcome outcome = bound_from_below(ranker, paths, deepest, &shallowest);
    if (outcome != SEARCH_FOUND)
        return outcome;
    Affines tuple;
    if (phases_find_greedily(ranker, paths, deepest, &tuple) == SEARCH_FOUND &&
        phases_finish(ranker, paths, tuple)) {
        best->components = tuple;
        deepest = tuple.count - 1;
    }
    if (shallowest > deepest)
        return SEARCH_FOUND;
    int64_t work = best->components.count ? limits.to_shorten : limits.to_find;
    if (!work)
        return SEARCH_GAVE_UP;
    Budget part;
    Ranker limited = ranker_part(ranker, &part, work);
    outcome = phase_search(&limited, paths, &shallowest, deepest, &tuple);
    if (outcome != SEARCH_FOUND)
        return outcome;
    if (!phases_finish(ranker, paths, tuple))
        return SEARCH_GAVE_UP;
    best->components = tuple;
    return SEARCH_FOUND;
}

SearchOutcome rank_find_multiphase(const Ranker *ranker, Paths paths, SolverWork limits,
                                   Ranking *ranking) {
    SearchOutcome outcome = rank_find_first_phase(ranker, paths);
    if (outcome == SEARCH_NONE)
        log_step(ranker->log, "no function drops on every path, so there is no first phase");
    if (outcome != SEARCH_FOUND)
        return outcome;
    *ranking = (Ranking){0};
    outcome = rank_find_nested(ranker, paths, 2, ranker->options->max_depth, ranking);
    ranking->kind = RANKING_MULTIPHASE;
    if (outcome == SEARCH_GAVE_UP || paths.count == 1 || ranking->components.count == 2)
        return outcome;
    outcome = shorten(ranker, paths, limits, ranking);
    ranking->is_least = outcome != SEARCH_GAVE_UP;
    return ranking->components.count ? SEARCH_FOUND : outcome;
}
