/* For one ray, the conditions of phases.h are a formula of linear arithmetic in the unknown
 * coefficients. So Z3 proposes a tuple that suits the rays sampled so far, and LP either accepts it
 * or finds a ray that it does not suit. If no rational tuple suits the samples, the depth is ruled
 * out. Proposals have integer coefficients within a limit, which grows when it is exhausted:
 * there are finitely many for each limit, so a function that exists is found in the end.
 *
 * Ever larger coefficients could outrun the samples for ever. So once the limit has grown, each ray
 * r brings the rays t g + r, where g is an extreme direction and t is larger than any number that
 * matters: the sign of a form there is its sign at g, or if that is 0, its sign at r. */
#include "integer/rank/phase_search.h"

#include "integer/rank/phases.h"
#include "math/smt.h"

/* A point or ray of a path: the state, and what the step takes away from it. */
typedef struct {
    Affine state;
    Affine drop;
} Vector;

typedef struct {
    int path;
    Vector far; /* g, which may be 0 */
    Vector near;
} Sample;

typedef struct {
    const Ranker *ranker;
    Paths paths;
    ARRAY(Sample) rays;
    int depth;
    const Term **drops_everywhere; /* for each path and component */
    Smt *proposer;                 /* over the integers */
    Smt *refuter;                  /* over the rationals */
    int asserted;                  /* how many of the rays the solvers know */
} Search;

static Vector vector_new(const Search *self, int path, const Num *vector, bool is_point) {
    Arena *arena = self->ranker->arena;
    const Transition *step = &self->paths.items[path].step;
    Num *drop = ARENA_NEW(arena, Num, step->variable_count);
    for (int v = 0; v < step->variable_count; v++) {
        Affine next = step->next[v];
        if (!is_point)
            next.constant = num_of(0);
        drop[v] = num_subtract(vector[v], affine_evaluate(next, vector));
    }
    return (Vector){affine_from_dense(arena, vector, step->variable_count, num_of(0)),
                    affine_from_dense(arena, drop, step->variable_count, num_of(0))};
}

static bool vector_equal(Vector a, Vector b) {
    return affine_equal(a.state, b.state) && affine_equal(a.drop, b.drop);
}

/* The product of `vector` and component i's coefficients, less `bound`, is related to 0. */
static const Term *compare(const Search *self, Affine vector, int i, Relation relation, int bound) {
    Arena *arena = self->ranker->arena;
    Affine product = affine_shift(arena, vector, 0, i * self->ranker->variable_count);
    return term_from_constraint(arena, (Constraint){affine_plus(product, num_of(-bound)), relation},
                                NULL);
}

static const Term *drops_on_generators(const Search *self, int path, int i) {
    Terms conditions = {0};
    ARRAY_EACH (generator, self->paths.items[path].generators) {
        bool is_point = generator->kind == GENERATOR_POINT;
        Relation relation = generator->kind == GENERATOR_LINE ? RELATION_EQUAL : RELATION_AT_LEAST;
        Vector vector = vector_new(self, path, generator->coordinates, is_point);
        ARRAY_PUSH(self->ranker->arena, &conditions,
                   compare(self, vector.drop, i, relation, is_point));
    }
    return term_all(self->ranker->arena, conditions);
}

/* The same with the bound 0, for t far + near. */
static const Term *compare_far(const Search *self, Affine far, Affine near, int i,
                               Relation relation) {
    Arena *arena = self->ranker->arena;
    return term_and(arena, compare(self, far, i, RELATION_AT_LEAST, 0),
                    term_or(arena, compare(self, far, i, RELATION_GREATER, 0),
                            compare(self, near, i, relation, 0)));
}

static const Term *suits_ray(const Search *self, Sample ray) {
    Arena *arena = self->ranker->arena;
    const Term *rest = term_truth(false);
    for (int i = self->depth - 1; i >= 0; i--) {
        rest = term_or(
            arena, compare_far(self, ray.far.state, ray.near.state, i, RELATION_AT_LEAST), rest);
        if (i == 0)
            break;
        const Term *drops =
            term_or(arena, compare_far(self, ray.far.drop, ray.near.drop, i, RELATION_GREATER),
                    self->drops_everywhere[ray.path * self->depth + i]);
        rest = term_and(arena, drops, rest);
    }
    return rest;
}

static void assert_in_both(Search *self, const Term *formula) {
    smt_assert(self->proposer, formula);
    smt_assert(self->refuter, formula);
}

static SearchOutcome propose(Search *self, Num limit, Affines *tuple) {
    Arena *arena = self->ranker->arena;
    int count = self->ranker->variable_count;
    smt_push(self->proposer);
    for (int unknown = 0; unknown < self->depth * count; unknown++) {
        const Term *value = term_variable(arena, unknown);
        smt_assert(self->proposer, term_at_most(arena, value, term_constant(arena, limit)));
        smt_assert(self->proposer,
                   term_at_most(arena, term_constant(arena, num_negate(limit)), value));
    }
    SearchOutcome outcome = smt_check(self->proposer, self->ranker->budget);
    *tuple = (Affines){0};
    Num *coefficients = ARENA_NEW(arena, Num, count);
    for (int i = 0; outcome == SEARCH_FOUND && i < self->depth; i++) {
        for (int v = 0; v < count; v++)
            coefficients[v] = smt_variable_value(self->proposer, i * count + v);
        ARRAY_PUSH(arena, tuple, affine_from_dense(arena, coefficients, count, num_of(0)));
    }
    smt_pop(self->proposer);
    return outcome;
}

static void add_sample(Search *self, Sample sample) {
    ARRAY_EACH (known, self->rays)
        if (known->path == sample.path && vector_equal(known->far, sample.far) &&
            vector_equal(known->near, sample.near))
            return;
    ARRAY_PUSH(self->ranker->arena, &self->rays, sample);
}

/* The directions generate those rays of the path on which the first phase is not positive. */
static bool add_far_samples(Search *self, int path, Affine first, Vector near) {
    Arena *arena = self->ranker->arena;
    const Transition *step = &self->paths.items[path].step;
    Constraints cone = phases_cone(arena, step);
    ARRAY_PUSH(arena, &cone, (Constraint){affine_negate(arena, first), RELATION_AT_LEAST});
    Generators generators;
    if (!polyhedron_generators(arena, self->ranker->budget, cone, transition_dimension(step),
                               &generators))
        return false;
    ARRAY_EACH (generator, generators) {
        Vector far = vector_new(self, path, generator->coordinates, false);
        add_sample(self, (Sample){path, far, near});
        Vector opposite = {affine_negate(arena, far.state), affine_negate(arena, far.drop)};
        if (generator->kind == GENERATOR_LINE)
            add_sample(self, (Sample){path, opposite, near});
    }
    return true;
}

/* Adds a ray of each path that the tuple does not suit. False if the budget ended. */
static bool sample_violations(Search *self, Affines tuple, bool looks_far) {
    Arena *arena = self->ranker->arena;
    for (int k = 0; k < self->paths.count; k++) {
        Path *path = &self->paths.items[k];
        Num *ray = ARENA_NEW(arena, Num, transition_dimension(&path->step));
        SearchOutcome outcome = phases_find_violation(self->ranker, path, tuple, ray);
        if (outcome == SEARCH_GAVE_UP)
            return false;
        if (outcome == SEARCH_NONE)
            continue;
        Vector near = vector_new(self, k, ray, false);
        ARRAY_PUSH(arena, &self->rays, (Sample){.path = k, .near = near});
        if (looks_far && !add_far_samples(self, k, tuple.items[0], near))
            return false;
    }
    return true;
}

static SearchOutcome search_at_depth(Search *self, Affines *tuple) {
    self->drops_everywhere =
        ARENA_NEW(self->ranker->arena, const Term *, self->paths.count * self->depth);
    for (int k = 0; k < self->paths.count; k++) {
        for (int i = 0; i < self->depth; i++)
            self->drops_everywhere[k * self->depth + i] = drops_on_generators(self, k, i);
        assert_in_both(self, self->drops_everywhere[(ptrdiff_t)k * self->depth]);
    }
    self->asserted = 0;
    for (Num limit = num_of(1);;) {
        while (self->asserted < self->rays.count)
            assert_in_both(self, suits_ray(self, self->rays.items[self->asserted++]));
        SearchOutcome outcome = propose(self, limit, tuple);
        if (outcome == SEARCH_NONE) {
            outcome = smt_check(self->refuter, self->ranker->budget);
            if (outcome != SEARCH_FOUND)
                return outcome;
            limit = num_add(limit, limit);
        } else if (outcome == SEARCH_GAVE_UP ||
                   !sample_violations(self, *tuple, !num_is(limit, 1))) {
            return SEARCH_GAVE_UP;
        } else if (self->asserted == self->rays.count) {
            return SEARCH_FOUND;
        }
    }
}

SearchOutcome phase_search(const Ranker *ranker, Paths paths, int *shallowest, int deepest,
                           Affines *tuple) {
    if (*shallowest > deepest)
        return SEARCH_NONE;
    ARRAY_EACH (path, paths)
        if (!path_find_generators(ranker, path))
            return SEARCH_GAVE_UP;
    Search self = {.ranker = ranker,
                   .paths = paths,
                   .proposer = smt_new(DOMAIN_INTEGERS),
                   .refuter = smt_new(DOMAIN_RATIONALS)};
    SearchOutcome outcome = SEARCH_NONE;
    while (outcome == SEARCH_NONE && *shallowest <= deepest) {
        self.depth = *shallowest;
        smt_push(self.proposer);
        smt_push(self.refuter);
        outcome = search_at_depth(&self, tuple);
        smt_pop(self.proposer);
        smt_pop(self.refuter);
        if (outcome == SEARCH_NONE)
            log_step(ranker->log, "no multiphase function of depth %d suits %d sampled rays",
                     (*shallowest)++, self.rays.count);
    }
    smt_delete(self.proposer);
    smt_delete(self.refuter);
    return outcome;
}
