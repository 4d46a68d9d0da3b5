/* With drop(f) = f(x) - f(x'), a nested function <f_1, ..., f_d> has on every path
 *
 *     drop(f_1) >= 1,    drop(f_i) + f_(i-1) >= 1 for i > 1,    f_d >= 0
 *
 * (Ben-Amram and Genaim, CAV 2017). For a given depth that is one linear program, and depth 1 is
 * Podelski and Rybalchenko's program for linear functions. Each constant occurs in one condition
 * only, so it can be made least on its own. A function of depth d extends to one of depth d + 1,
 * namely <f_1, ..., f_d + 1, 0>, so the least depth can be found by doubling and bisection. */
#include "integer/rank/nested.h"

#include "integer/rank/synthesis.h"

static SearchOutcome set_least_constants(const Ranker *ranker, Paths paths, Affines tuple) {
    for (int i = 0; i < tuple.count; i++) {
        bool is_last = i == tuple.count - 1;
        Measure measure = {is_last ? (Affine){0} : tuple.items[i + 1], tuple.items[i]};
        Num minimum;
        if (paths_minimum(ranker, paths, measure, &minimum) != SEARCH_FOUND)
            return SEARCH_GAVE_UP;
        tuple.items[i].constant = ranker_least_constant(ranker, minimum, !is_last);
    }
    return SEARCH_FOUND;
}

static SearchOutcome find_at_depth(const Ranker *ranker, Paths paths, int depth, Affines *tuple) {
    Synthesis synthesis = synthesis_new(ranker, depth);
    ARRAY_EACH (path, paths) {
        for (int i = 0; i < depth; i++)
            synthesis_require(&synthesis, path, i, i ? i - 1 : NO_FUNCTION, 1);
        synthesis_require(&synthesis, path, NO_FUNCTION, depth - 1, 0);
    }
    SearchOutcome outcome = synthesis_solve(&synthesis, tuple);
    synthesis_delete(&synthesis);
    return outcome;
}

SearchOutcome rank_find_linear(const Ranker *ranker, Paths paths, Ranking *ranking) {
    Affines tuple = {0};
    SearchOutcome outcome = find_at_depth(ranker, paths, 1, &tuple);
    if (outcome != SEARCH_FOUND)
        return outcome;
    Affine *f = &tuple.items[0];
    if (ranker_rounds(ranker))
        *f = affine_scale(ranker->arena, *f, num_divide(num_of(1), affine_content(*f)));
    *ranking = (Ranking){RANKING_LINEAR, tuple, .is_least = true};
    return set_least_constants(ranker, paths, tuple);
}

SearchOutcome rank_find_first_phase(const Ranker *ranker, Paths paths) {
    Synthesis synthesis = synthesis_new(ranker, 1);
    ARRAY_EACH (path, paths)
        synthesis_require(&synthesis, path, 0, NO_FUNCTION, 1);
    Affines function;
    SearchOutcome outcome = synthesis_solve(&synthesis, &function);
    synthesis_delete(&synthesis);
    return outcome;
}

SearchOutcome rank_find_nested(const Ranker *ranker, Paths paths, int shallowest, int deepest,
                               Ranking *ranking) {
    SearchOutcome outcome =
        shallowest > deepest ? SEARCH_NONE : rank_find_first_phase(ranker, paths);
    if (outcome != SEARCH_FOUND)
        return outcome;
    Affines best = {0};
    int failed = shallowest - 1;
    while (best.count ? failed + 1 < best.count : failed < deepest) {
        int depth = best.count ? (failed + best.count) / 2 : failed < 3 ? failed + 1 : 2 * failed;
        if (!best.count && depth > 3 && 3 * depth >= 2 * deepest)
            depth = deepest;
        outcome = find_at_depth(ranker, paths, depth, &best);
        if (outcome == SEARCH_GAVE_UP)
            return outcome;
        if (outcome == SEARCH_NONE)
            failed = depth;
    }
    if (!best.count)
        return SEARCH_NONE;
    *ranking = (Ranking){best.count == 1 ? RANKING_LINEAR : RANKING_NESTED, best, .is_least = true};
    return set_least_constants(ranker, paths, best);
}
