/* Component f_i has to be a quasi-ranking function on the regions that the earlier ones leave.
 * In a weak tuple <r_1, ..., r_d> those are the faces where they do not drop at all, and with
 * integer values that is all there is to do. Over the rationals the regions are larger: wherever
 * each earlier component drops by less than 1. The r_i often serve there as they are. Otherwise put
 *
 *     f_i = s_i (r_i + (t_i + 1) f_(i-1)),
 *
 * where t_i makes drop(r_i + t_i f_(i-1)) >= 0 on the regions. Such a t_i exists, since drop(r_i)
 * >= 0 at those of a region's generators where f_(i-1) does not drop. Then drop(f_i) >= 0, and it
 * is 0 on the weak tuple's next face only. The factor s_i makes f_i drop by 1 on each region that
 * has no such face, which finishes that region. The rays of the other regions are rays of their
 * faces, so the next component is bounded from below on them. */
#include "integer/rank/consolidate.h"

static SearchOutcome never_grows(const Ranker *ranker, Paths regions, Affine function) {
    Num least;
    SearchOutcome outcome = paths_minimum(ranker, regions, (Measure){.drop = function}, &least);
    return outcome == SEARCH_FOUND && num_sign(least) < 0 ? SEARCH_NONE : outcome;
}

static bool mix_in(const Ranker *ranker, Paths regions, Affine earlier, Affine *function) {
    Arena *arena = ranker->arena;
    if (never_grows(ranker, regions, affine_negate(arena, earlier)) == SEARCH_FOUND)
        return true;
    for (Num t = num_of(0);; t = num_max(num_of(1), num_add(t, t))) {
        Affine mixed = affine_add_scaled(arena, *function, t, earlier);
        SearchOutcome outcome = never_grows(ranker, regions, mixed);
        if (outcome != SEARCH_NONE) {
            *function = affine_add(arena, mixed, earlier);
            return outcome == SEARCH_FOUND;
        }
    }
}

/* Scales the function so that it drops by 1 on each region on which its least drop is positive.
 * SEARCH_NONE if it may grow. */
static SearchOutcome scale_to_finish(const Ranker *ranker, Paths regions, Affine *function) {
    Num scale = num_of(0);
    ARRAY_EACH (region, regions) {
        Num least;
        SearchOutcome outcome =
            paths_minimum(ranker, (Paths){region, 1, 1}, (Measure){.drop = *function}, &least);
        if (outcome != SEARCH_FOUND || num_sign(least) < 0)
            return outcome == SEARCH_GAVE_UP ? outcome : SEARCH_NONE;
        if (num_sign(least) > 0)
            scale = num_max(scale, num_divide(num_of(1), least));
    }
    if (ranker->options->integer_coefficients)
        scale = num_ceiling(scale);
    if (num_sign(scale) > 0)
        *function = affine_scale(ranker->arena, *function, scale);
    return SEARCH_FOUND;
}

static bool leave_regions(const Ranker *ranker, Paths *regions, Affine function, bool keeps_faces) {
    Paths left = {0};
    ARRAY_EACH (region, *regions) {
        Affine drop = transition_decrease(ranker->arena, &region->step, function);
        Constraint small_drop = {affine_plus(affine_negate(ranker->arena, drop), num_of(1)),
                                 RELATION_GREATER};
        if (!paths_add_restricted(ranker, &left, region,
                                  keeps_faces ? (Constraint){drop, RELATION_EQUAL} : small_drop))
            return false;
    }
    *regions = left;
    return true;
}

/* SEARCH_NONE, which needs `mixes` to be false, if the components do not serve as they are. */
static SearchOutcome finish(const Ranker *ranker, Paths regions, Affines weak, bool mixes,
                            Affines *result) {
    bool keeps_faces = !ranker->options->consolidate || ranker_rounds(ranker);
    *result = (Affines){0};
    for (int i = 0; i < weak.count && regions.count; i++) {
        Affine function = weak.items[i];
        if (mixes && i > 0 && !mix_in(ranker, regions, ARRAY_LAST(*result), &function))
            return SEARCH_GAVE_UP;
        function.constant = num_of(0);
        Num minimum;
        SearchOutcome outcome =
            keeps_faces ? SEARCH_FOUND : scale_to_finish(ranker, regions, &function);
        if (outcome == SEARCH_FOUND)
            outcome = paths_minimum(ranker, regions, (Measure){.level = function}, &minimum);
        if (outcome != SEARCH_FOUND)
            return outcome;
        function.constant = ranker_least_constant(ranker, minimum, 0);
        ARRAY_PUSH(ranker->arena, result, function);
        if (!leave_regions(ranker, &regions, function, keeps_faces))
            return SEARCH_GAVE_UP;
    }
    return regions.count ? SEARCH_NONE : SEARCH_FOUND;
}

bool consolidate(const Ranker *ranker, Paths paths, Affines weak, Affines *result) {
    SearchOutcome outcome = finish(ranker, paths, weak, false, result);
    if (outcome == SEARCH_NONE) {
        log_step(ranker->log, "consolidating: each component takes in a multiple of the last");
        outcome = finish(ranker, paths, weak, true, result);
    }
    return outcome == SEARCH_FOUND;
}
