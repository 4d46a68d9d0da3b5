#include "prove/loop_paths.h"

#include "math/integer_point.h"
#include "math/lp.h"

enum { INTEGER_POINT_WORK = 100 * WORK_PER_MILLISECOND };

static bool is_over_integers(const Ranker *ranker) {
    return ranker->options->domain == DOMAIN_INTEGERS;
}

static bool add_path(const Ranker *ranker, Paths *paths, int number, Constraints relation) {
    Path path = {.step = transition_from_relation(ranker->arena, DOMAIN_RATIONALS,
                                                  ranker->variable_count, relation),
                 .number = number};
    SearchOutcome outcome = lp_find_point(ranker->budget, path.step.guard, NULL, 0);
    if (outcome == SEARCH_NONE)
        log_step(ranker->log, "path %d has no step", number);
    if (outcome != SEARCH_FOUND)
        return outcome == SEARCH_NONE;
    ARRAY_EACH (constraint, path.step.guard)
        if (constraint->relation == RELATION_GREATER)
            constraint->relation = RELATION_AT_LEAST;
    ARRAY_PUSH(ranker->arena, paths, path);
    return true;
}

bool loop_paths_read(const Ranker *ranker, const Loop *loop, LoopPaths *self) {
    Arena *arena = ranker->arena;
    Constraints *relations = ARENA_NEW(arena, Constraints, loop->paths.count);
    *self = (LoopPaths){.loop = loop, .relations = relations, .why_loose = HULL_NO_METHOD};
    for (int k = 0; k < loop->paths.count; k++) {
        ARRAY_EACH (constraint, loop->paths.items[k].constraints) {
            bool shifts = is_over_integers(ranker) && constraint->relation == RELATION_GREATER;
            ARRAY_PUSH(arena, &relations[k],
                       shifts ? constraint_normalize(arena, *constraint, DOMAIN_INTEGERS)
                              : *constraint);
        }
        if (!add_path(ranker, &self->paths, loop->paths.items[k].number, relations[k]))
            return false;
    }
    if (is_over_integers(ranker) && self->paths.count)
        self->loose_path = self->paths.items[0].number;
    return true;
}

static bool implies_all(Budget *budget, Constraints premises, Constraints conclusions) {
    ARRAY_EACH (conclusion, conclusions)
        if (!constraints_contain(premises, *conclusion) &&
            !lp_implies(budget, DOMAIN_RATIONALS, premises, *conclusion))
            return false;
    return true;
}

SearchOutcome loop_paths_tighten(const Ranker *ranker, HullOptions options, int64_t work,
                                 LoopPaths *self) {
    if (!self->loose_path)
        return SEARCH_NONE;
    const Loop *loop = self->loop;
    Budget budget = budget_part(ranker->budget, work);
    Constraints *relations =
        ARENA_COPY(ranker->arena, Constraints, self->relations, loop->paths.count);
    LoopPaths tight = {.loop = loop, .relations = relations};
    bool has_changed = false;
    int k = 0;
    ARRAY_EACH (path, self->paths) {
        while (loop->paths.items[k].number != path->number)
            k++;
        log_step(ranker->log, "the integer hull of path %d:", path->number);
        Hull hull = integer_hull(ranker->arena, &budget, ranker->log, options, relations[k],
                                 loop->variable_count, loop->names);
        if (hull.outcome != HULL_EXACT && !tight.loose_path) {
            tight.loose_path = path->number;
            tight.why_loose = hull.outcome;
        }
        if (implies_all(ranker->budget, relations[k], hull.constraints)) {
            ARRAY_PUSH(ranker->arena, &tight.paths, *path);
            continue;
        }
        has_changed = true;
        relations[k] = hull.constraints;
        if (!add_path(ranker, &tight.paths, path->number, hull.constraints))
            return SEARCH_GAVE_UP;
    }
    *self = tight;
    return has_changed ? SEARCH_FOUND : SEARCH_NONE;
}

static SearchOutcome find_point(const Ranker *ranker, Constraints constraints, Num *point,
                                int dimension) {
    if (!is_over_integers(ranker))
        return lp_find_point(ranker->budget, constraints, point, dimension);
    Budget budget = budget_part(ranker->budget, INTEGER_POINT_WORK);
    return integer_find_point(&budget, constraints, point, dimension);
}

/* The path with the fewest constraints is asked first. */
SearchOutcome loop_paths_have_step(const Ranker *ranker, const LoopPaths *self) {
    if (!self->loose_path || !self->paths.count)
        return self->paths.count ? SEARCH_FOUND : SEARCH_NONE;
    int count = self->loop->paths.count;
    int first = 0;
    for (int k = 1; k < count; k++)
        if (self->relations[k].count < self->relations[first].count)
            first = k;
    SearchOutcome answer = SEARCH_NONE;
    for (int k = 0; k < count && answer == SEARCH_NONE; k++) {
        Transition step =
            transition_from_relation(ranker->arena, DOMAIN_INTEGERS, ranker->variable_count,
                                     self->relations[(first + k) % count]);
        answer = find_point(ranker, step.guard, NULL, 0);
    }
    return answer;
}

SearchOutcome loop_find_fixed_point(const Ranker *ranker, const Loop *loop, int *path, Num *state) {
    Arena *arena = ranker->arena;
    int count = loop->variable_count;
    Affine *same = ARENA_NEW(arena, Affine, 2 * count);
    for (int v = 0; v < count; v++)
        same[v] = same[count + v] = affine_variable(arena, v);
    SearchOutcome answer = SEARCH_NONE;
    for (*path = 0; *path < loop->paths.count; ++*path) {
        Constraints fixed =
            constraints_substitute(arena, loop->paths.items[*path].constraints, same);
        if (!constraints_tidy(arena, fixed, ranker->options->domain, &fixed))
            continue;
        SearchOutcome outcome = find_point(ranker, fixed, state, count);
        if (outcome == SEARCH_FOUND)
            return outcome;
        if (outcome == SEARCH_GAVE_UP)
            answer = outcome;
    }
    return answer;
}
