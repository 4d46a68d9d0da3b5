#include "integer/rank/phases.h"

#include "integer/rank/synthesis.h"

/* A constant that can be lowered by more than 2^this is taken to be of no account. */
enum { MOST_DOUBLINGS_DOWN = 80 };

static Affine linear_part(Affine form) {
    form.constant = num_of(0);
    return form;
}

/* form <= -margin */
static Constraint at_most(Arena *arena, Affine form, int margin) {
    return (Constraint){affine_plus(affine_negate(arena, form), num_of(-margin)),
                        RELATION_AT_LEAST};
}

static Constraint negative(Arena *arena, Affine form) {
    return (Constraint){affine_negate(arena, form), RELATION_GREATER};
}

static SearchOutcome drops_everywhere(const Ranker *ranker, const Path *path, Affine function) {
    Num one = num_of(1);
    return path_is_above(ranker, path, (Measure){.drop = function}, &one);
}

Constraints phases_cone(Arena *arena, const Transition *step) {
    Constraints cone = {0};
    ARRAY_EACH (constraint, step->guard)
        ARRAY_PUSH(arena, &cone, (Constraint){linear_part(constraint->form), constraint->relation});
    return cone;
}

SearchOutcome phases_find_violation(const Ranker *ranker, Path *path, Affines tuple, Num *ray) {
    Arena *arena = ranker->arena;
    int dimension = ray ? transition_dimension(&path->step) : 0;
    Constraints cone = phases_cone(arena, &path->step);
    for (int i = 1; i < tuple.count; i++) {
        ARRAY_PUSH(arena, &cone, at_most(arena, linear_part(tuple.items[i - 1]), 1));
        SearchOutcome outcome = drops_everywhere(ranker, path, tuple.items[i]);
        if (outcome == SEARCH_FOUND)
            continue;
        Affine drop = linear_part(transition_decrease(arena, &path->step, tuple.items[i]));
        if (outcome == SEARCH_NONE)
            outcome = lp_find_point(ranker->budget,
                                    constraints_with(arena, cone, at_most(arena, drop, 0)), ray,
                                    dimension);
        if (outcome != SEARCH_NONE)
            return outcome;
    }
    ARRAY_PUSH(arena, &cone, at_most(arena, linear_part(ARRAY_LAST(tuple)), 1));
    return lp_find_point(ranker->budget, cone, ray, dimension);
}

static bool has_constants(const Ranker *ranker, Paths paths, Affines tuple) {
    ARRAY_EACH (path, paths)
        if (drops_everywhere(ranker, path, tuple.items[0]) != SEARCH_FOUND ||
            phases_find_violation(ranker, path, tuple, NULL) != SEARCH_NONE)
            return false;
    return true;
}

static void leave_out_variables(const Ranker *ranker, Paths paths, Affines tuple) {
    ARRAY_EACH (function, tuple) {
        for (int k = function->count - 1; k >= 0 && function->count > 1; k--) {
            Affine before = *function;
            *function =
                affine_replace(ranker->arena, before, before.items[k].variable, (Affine){0});
            if (!has_constants(ranker, paths, tuple))
                *function = before;
        }
        Affine before = *function;
        if (before.count)
            *function =
                affine_scale(ranker->arena, before, num_divide(num_of(1), affine_content(before)));
        if (!affine_equal(before, *function) && !has_constants(ranker, paths, tuple))
            *function = before;
    }
}

/* The definition, but for the first component's drop, which no constant changes. */
static bool is_multiphase(const Ranker *ranker, Paths paths, Affines tuple) {
    Arena *arena = arena_new();
    Domain domain = ranker_rounds(ranker) ? DOMAIN_INTEGERS : DOMAIN_RATIONALS;
    bool holds = true;
    for (int k = 0; holds && k < paths.count; k++) {
        const Transition *step = &paths.items[k].step;
        Constraints region = constraints_concat(arena, step->guard, (Constraints){0});
        for (int i = 1; holds && i <= tuple.count; i++) {
            ARRAY_PUSH(arena, &region,
                       constraint_normalize(arena, negative(arena, tuple.items[i - 1]), domain));
            Affine drop =
                i < tuple.count ? transition_decrease(arena, step, tuple.items[i]) : (Affine){0};
            holds = lp_implies(ranker->budget, DOMAIN_RATIONALS, region,
                               (Constraint){affine_plus(drop, num_of(-1)), RELATION_AT_LEAST});
        }
    }
    arena_delete(arena);
    return holds;
}

static bool try_constant(const Ranker *ranker, Paths paths, Affines tuple, int i, Num constant) {
    Num before = tuple.items[i].constant;
    tuple.items[i].constant = constant;
    bool holds = is_multiphase(ranker, paths, tuple);
    if (!holds)
        tuple.items[i].constant = before;
    return holds;
}

/* Doubles the step down while that succeeds, then halves it. */
static void lower_constant(const Ranker *ranker, Paths paths, Affines tuple, int i) {
    const Num *constant = &tuple.items[i].constant;
    int exponent = 0;
    int most = num_bits(*constant) + MOST_DOUBLINGS_DOWN;
    while (try_constant(ranker, paths, tuple, i,
                        num_subtract(*constant, num_power_of_two(exponent)))) {
        if (++exponent == most) {
            tuple.items[i].constant = num_of(0);
            return;
        }
    }
    while (--exponent >= 0)
        try_constant(ranker, paths, tuple, i, num_subtract(*constant, num_power_of_two(exponent)));
}

bool phases_finish(const Ranker *ranker, Paths paths, Affines tuple) {
    leave_out_variables(ranker, paths, tuple);
    for (int exponent = 0;; exponent = 2 * exponent + 1) {
        ARRAY_EACH (function, tuple)
            function->constant = num_power_of_two(exponent);
        if (is_multiphase(ranker, paths, tuple))
            break;
        if (!budget_spend(ranker->budget, exponent))
            return false;
    }
    for (int i = 0; i < tuple.count; i++)
        lower_constant(ranker, paths, tuple, i);
    return true;
}

/* A function that drops on all regions, and is not negative on one of them. */
static SearchOutcome find_phase(const Ranker *ranker, Paths regions, Path *ended, Affine *phase) {
    Synthesis synthesis = synthesis_new(ranker, 1);
    ARRAY_EACH (region, regions) {
        synthesis_require(&synthesis, region, 0, NO_FUNCTION, 1);
        if (!ended || region == ended)
            synthesis_require(&synthesis, region, NO_FUNCTION, 0, 0);
    }
    Affines found;
    SearchOutcome outcome = synthesis_solve(&synthesis, &found);
    synthesis_delete(&synthesis);
    if (outcome != SEARCH_FOUND)
        return outcome;
    *phase = found.items[0];
    ARRAY_EACH (region, regions) {
        Num least;
        outcome = paths_minimum(ranker, (Paths){region, 1, 1}, (Measure){.level = found.items[0]},
                                &least);
        if (outcome == SEARCH_GAVE_UP)
            return outcome;
        if (outcome == SEARCH_FOUND)
            phase->constant = num_max(phase->constant, num_negate(least));
    }
    return SEARCH_FOUND;
}

SearchOutcome phases_find_greedily(const Ranker *ranker, Paths paths, int deepest, Affines *tuple) {
    *tuple = (Affines){0};
    for (Paths regions = paths; regions.count;) {
        if (tuple->count == deepest)
            return SEARCH_NONE;
        Affine phase;
        SearchOutcome outcome = find_phase(ranker, regions, NULL, &phase);
        for (int k = 0; outcome == SEARCH_NONE && k < regions.count; k++)
            outcome = find_phase(ranker, regions, &regions.items[k], &phase);
        if (outcome != SEARCH_FOUND)
            return outcome;
        ARRAY_PUSH(ranker->arena, tuple, phase);
        Paths left = {0};
        ARRAY_EACH (region, regions)
            if (!paths_add_restricted(ranker, &left, region, negative(ranker->arena, phase)))
                return SEARCH_GAVE_UP;
        regions = left;
    }
    return SEARCH_FOUND;
}
