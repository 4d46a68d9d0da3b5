#include "integer/rank/ranker.h"

#include "base/text.h"
#include "math/lp.h"

Ranker ranker_part(const Ranker *self, Budget *part, int64_t work) {
    *part = budget_part(self->budget, work);
    Ranker limited = *self;
    limited.budget = part;
    return limited;
}

bool paths_add_restricted(const Ranker *ranker, Paths *self, const Path *path, Constraint extra) {
    if (constraint_is_false(extra))
        return true;
    if (constraint_is_true(extra)) {
        ARRAY_PUSH(ranker->arena, self, *path);
        return true;
    }
    Path part = {.step = path->step, .number = path->number};
    part.step.guard = constraints_with(ranker->arena, path->step.guard, extra);
    SearchOutcome outcome = lp_find_point(ranker->budget, part.step.guard, NULL, 0);
    if (outcome == SEARCH_FOUND)
        ARRAY_PUSH(ranker->arena, self, part);
    return outcome != SEARCH_GAVE_UP;
}

bool path_find_generators(const Ranker *ranker, Path *path) {
    return path->generators.count ||
           polyhedron_generators(ranker->arena, ranker->budget, path->step.guard,
                                 transition_dimension(&path->step), &path->generators);
}

Affine measure_on(Arena *arena, Measure self, const Path *path) {
    return affine_add(arena, transition_decrease(arena, &path->step, self.drop), self.level);
}

/* What is known of one path's minimum before any LP. */
typedef struct {
    Affine form;
    bool has_floor;
    Num floor;
    bool is_done;
} Estimate;

/* A constraint that is parallel to the form gives a floor. */
static Estimate estimate(Arena *arena, Measure measure, const Path *path) {
    Affine form = measure_on(arena, measure, path);
    if (!form.count)
        return (Estimate){.form = form, .has_floor = true, .floor = form.constant};
    ARRAY_EACH (constraint, path->step.guard) {
        Affine side = constraint->form;
        if (side.count != form.count || side.items[0].variable != form.items[0].variable)
            continue;
        Num ratio = num_divide(form.items[0].coefficient, side.items[0].coefficient);
        Affine rest = affine_add_scaled(arena, form, num_negate(ratio), side);
        if (!rest.count && (num_sign(ratio) > 0 || constraint->relation == RELATION_EQUAL))
            return (Estimate){.form = form, .has_floor = true, .floor = rest.constant};
    }
    return (Estimate){.form = form};
}

static SearchOutcome path_minimum(Budget *budget, const Path *path, Affine form, Num *minimum) {
    *minimum = form.constant;
    if (!form.count)
        return SEARCH_FOUND;
    Lp *lp = lp_new(transition_dimension(&path->step));
    ARRAY_EACH (constraint, path->step.guard) {
        bool is_equation = constraint->relation == RELATION_EQUAL;
        lp_add(lp,
               (Constraint){constraint->form, is_equation ? RELATION_EQUAL : RELATION_AT_LEAST});
    }
    LpOutcome outcome = lp_minimize(lp, budget, form);
    if (outcome == LP_OPTIMAL)
        *minimum = lp_evaluate(lp, form);
    lp_delete(lp);
    return outcome == LP_OPTIMAL     ? SEARCH_FOUND
           : outcome == LP_UNBOUNDED ? SEARCH_NONE
                                     : SEARCH_GAVE_UP;
}

static int lowest_estimate(const Estimate *estimates, int count) {
    int lowest = -1;
    for (int k = 0; k < count; k++) {
        if (estimates[k].is_done)
            continue;
        if (!estimates[k].has_floor)
            return k;
        if (lowest < 0 || num_less(estimates[k].floor, estimates[lowest].floor))
            lowest = k;
    }
    return lowest;
}

/* The paths are taken by their floors, until none of the rest can go lower. */
SearchOutcome paths_minimum(const Ranker *ranker, Paths paths, Measure measure, Num *minimum) {
    Arena *scratch = arena_new();
    Estimate *estimates = ARENA_NEW(scratch, Estimate, paths.count);
    for (int k = 0; k < paths.count; k++)
        estimates[k] = estimate(scratch, measure, &paths.items[k]);
    SearchOutcome outcome =
        budget_spend(ranker->budget, paths.count) ? SEARCH_FOUND : SEARCH_GAVE_UP;
    for (int done = 0; done < paths.count && outcome == SEARCH_FOUND; done++) {
        int k = lowest_estimate(estimates, paths.count);
        if (done && estimates[k].has_floor && !num_less(estimates[k].floor, *minimum))
            break;
        estimates[k].is_done = true;
        Num value;
        outcome = path_minimum(ranker->budget, &paths.items[k], estimates[k].form, &value);
        *minimum = done ? num_min(*minimum, value) : value;
    }
    arena_delete(scratch);
    return outcome;
}

SearchOutcome path_is_above(const Ranker *ranker, const Path *path, Measure measure,
                            const Num *bound) {
    Arena *scratch = arena_new();
    Estimate known = estimate(scratch, measure, path);
    SearchOutcome outcome = SEARCH_FOUND;
    if (!known.has_floor || (bound && num_less(known.floor, *bound)))
        outcome = path_minimum(ranker->budget, path, known.form, &known.floor);
    arena_delete(scratch);
    return outcome == SEARCH_FOUND && bound && num_less(known.floor, *bound) ? SEARCH_NONE
                                                                             : outcome;
}

bool ranker_rounds(const Ranker *self) {
    return self->options->domain == DOMAIN_INTEGERS && self->options->integer_coefficients;
}

Num ranker_least_constant(const Ranker *self, Num minimum, int bound) {
    Num constant = num_subtract(num_of(bound), minimum);
    if (!self->options->integer_coefficients)
        return constant;
    return ranker_rounds(self) ? num_floor(constant) : num_ceiling(constant);
}

Num tuple_size(Affines tuple) {
    Num size = num_of(0);
    ARRAY_EACH (function, tuple)
        ARRAY_EACH (monomial, *function)
            size = num_add(size, num_abs(monomial->coefficient));
    return size;
}
