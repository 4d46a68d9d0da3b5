/* A linear function belongs to every class and is the shortest, so one that holds over the
 * rationals settles the question. Anything else over the integers needs the paths' hulls. */
#include "prove/loop_class.h"

enum {
    FIRST_SOLVER_WORK = 200 * WORK_PER_MILLISECOND,
    SHORTENING_WORK = 2000 * WORK_PER_MILLISECOND,
    REFUTATION_WORK = 500 * WORK_PER_MILLISECOND,
};

static Reason absence(const Options *options) {
    bool has_depth =
        options->algorithm == ALGORITHM_NESTED || options->algorithm == ALGORITHM_MULTIPHASE;
    return (Reason){.kind = has_depth ? REASON_NO_FUNCTION_OF_DEPTH : REASON_NO_FUNCTION,
                    .number = has_depth ? options->max_depth : 0,
                    .algorithm = options->algorithm,
                    .domain = options->domain};
}

static Result result_without_function(const Ranker *ranker, const LoopPaths *paths) {
    static const ReasonKind causes[] = {[HULL_CLOSURE_ONLY] = REASON_HULL_CLOSURE_ONLY,
                                        [HULL_NO_METHOD] = REASON_HULL_OFF,
                                        [HULL_GAVE_UP] = REASON_HULL_OUT_OF_TIME};
    Result result = loop_result_unknown(ranker, paths->loop, REASON_NONE);
    if (!paths->loose_path) {
        result.verdict = VERDICT_NO_FUNCTION;
        result.reason = absence(ranker->options);
        return result;
    }
    result.reason = (Reason){.kind = REASON_LOOSE_PATH,
                             .cause = reason_new(ranker->arena, causes[paths->why_loose], NULL),
                             .number = paths->loose_path,
                             .algorithm = ranker->options->algorithm};
    ARRAY_EACH (path, paths->loop->paths)
        if (path->number == paths->loose_path)
            result.reason.place.span = path->span;
    return result;
}

/* The search over several paths can go on for ever. When it takes long, an infinite run may show
 * sooner that there is no function. */
static SearchOutcome search_phases(const Ranker *ranker, const LoopPaths *paths, Ranking *ranking) {
    int64_t share = share_of_budget(ranker->budget, 4);
    SolverWork limits = {FIRST_SOLVER_WORK, share < SHORTENING_WORK ? share : SHORTENING_WORK};
    SearchOutcome outcome = loop_search_class(ranker, paths, ALGORITHM_MULTIPHASE, limits, ranking);
    if (outcome != SEARCH_GAVE_UP)
        return outcome;
    Budget part;
    Ranker limited = ranker_part(ranker, &part, REFUTATION_WORK);
    limited.log = NULL;
    if (loop_result_as_system(&limited, paths->loop).verdict == VERDICT_REFUTED) {
        log_step(ranker->log, "the loop has an infinite run, and so no ranking function");
        return SEARCH_NONE;
    }
    limits.to_find = budget_work_left(ranker->budget);
    return loop_search_class(ranker, paths, ALGORITHM_MULTIPHASE, limits, ranking);
}

static SearchOutcome search(const Ranker *ranker, LoopPaths *paths, Ranking *ranking) {
    SearchOutcome outcome =
        loop_search_class(ranker, paths, ALGORITHM_LINEAR, (SolverWork){0}, ranking);
    if (outcome != SEARCH_NONE)
        return outcome;
    outcome = loop_paths_tighten(ranker, hull_options(ranker->options),
                                 share_of_budget(ranker->budget, 2), paths);
    if (outcome == SEARCH_FOUND)
        outcome = loop_search_class(ranker, paths, ALGORITHM_LINEAR, (SolverWork){0}, ranking);
    Algorithm algorithm = ranker->options->algorithm;
    if (outcome != SEARCH_NONE || algorithm == ALGORITHM_LINEAR)
        return outcome;
    return algorithm == ALGORITHM_MULTIPHASE
               ? search_phases(ranker, paths, ranking)
               : loop_search_class(ranker, paths, algorithm, (SolverWork){0}, ranking);
}

Result prove_loop_in_class(const Ranker *ranker, const Loop *loop) {
    LoopPaths paths;
    Ranking ranking;
    SearchOutcome outcome =
        loop_paths_read(ranker, loop, &paths) ? search(ranker, &paths, &ranking) : SEARCH_GAVE_UP;
    if (outcome == SEARCH_FOUND)
        return loop_result_ranked(ranker, &paths, ranking);
    if (outcome == SEARCH_NONE)
        return result_without_function(ranker, &paths);
    return loop_result_out_of_budget(ranker, loop);
}
