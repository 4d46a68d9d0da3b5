/* The hull grows from within, as in Hartmann's method (1988; see Charles, Howe and King, 2009).
 *
 * If P has an integer point, its hull has the same rays and lines as P (Meyer, 1974). So any
 * integer points of P, with those rays and lines, span a part I of the hull. Each inequality of I
 * is minimised over the integer points of P. If all of them hold, I is the hull; otherwise the
 * violating optima join I. Such an optimum lies in a face of the hull that I did not meet before,
 * and there are finitely many faces. Unbounded polyhedra need no bounding box. */
#include "math/hull_methods.h"

#include "math/integer_point.h"
#include "math/polyhedron.h"

typedef struct {
    Arena *arena;
    Budget *budget;
    int dimension;
    Constraints polyhedron;
    Constraints outer; /* P, and the inequalities that are known to hold on its integer points */
    Generators inner;
    Affine total_slack; /* of P's constraints; it is least near the vertices */
} Growth;

static bool is_integral(const Growth *self, Generator generator) {
    for (int v = 0; v < self->dimension; v++)
        if (!num_is_integer(generator.coordinates[v]))
            return false;
    return true;
}

static bool is_known(const Growth *self, Affine form) {
    Affine opposite = affine_negate(self->arena, form);
    ARRAY_EACH (known, self->outer)
        if (affine_equal(known->form, form) ||
            (known->relation == RELATION_EQUAL && affine_equal(known->form, opposite)))
            return true;
    return false;
}

/* Ties go to the least total slack: a point far out in a face would give I many facets that the
 * hull does not have. */
static SearchOutcome add_optimum(Growth *self, Constraints region, Affine objective) {
    Num *point = ARENA_NEW(self->arena, Num, self->dimension);
    SearchOutcome outcome =
        integer_minimize(self->budget, region, objective, point, self->dimension);
    if (outcome != SEARCH_FOUND)
        return outcome;
    Constraint is_least = {affine_plus(objective, num_negate(affine_evaluate(objective, point))),
                           RELATION_EQUAL};
    outcome = integer_minimize(self->budget, constraints_with(self->arena, region, is_least),
                               self->total_slack, point, self->dimension);
    ARRAY_PUSH(self->arena, &self->inner, (Generator){GENERATOR_POINT, point});
    return outcome == SEARCH_FOUND ? outcome : SEARCH_GAVE_UP;
}

static SearchOutcome add_first_point(Growth *self) {
    ARRAY_EACH (generator, self->inner)
        if (generator->kind == GENERATOR_POINT)
            return SEARCH_FOUND;
    return add_optimum(self, self->polyhedron, (Affine){0});
}

static bool is_violated_since(const Growth *self, int first, Constraint face) {
    for (int i = first; i < self->inner.count; i++)
        if (!constraint_holds(face, self->inner.items[i].coordinates))
            return true;
    return false;
}

/* SEARCH_FOUND: integer points outside `faces` have joined the inner polyhedron. */
static SearchOutcome push_faces(Growth *self, Constraints faces) {
    Arena *arena = self->arena;
    int old_count = self->inner.count;
    Constraints inequalities = constraints_as_inequalities(arena, faces);
    ARRAY_EACH (face, inequalities) {
        if (!budget_spend(self->budget, 1 + (self->outer.count + self->inner.count) / 16))
            return SEARCH_GAVE_UP;
        if (is_known(self, face->form) || is_violated_since(self, old_count, *face))
            continue;
        Constraint outside = constraint_negate(arena, *face, DOMAIN_INTEGERS);
        SearchOutcome outcome =
            add_optimum(self, constraints_with(arena, self->polyhedron, outside), face->form);
        if (outcome == SEARCH_GAVE_UP)
            return outcome;
        Affine valid = face->form;
        if (outcome == SEARCH_FOUND) {
            Num least = affine_evaluate(valid, ARRAY_LAST(self->inner).coordinates);
            valid = affine_plus(valid, num_negate(least));
        }
        ARRAY_PUSH(arena, &self->outer, (Constraint){valid, RELATION_AT_LEAST});
    }
    return self->inner.count > old_count ? SEARCH_FOUND : SEARCH_NONE;
}

static bool grow(Growth *self, Constraints *hull) {
    SearchOutcome outcome = add_first_point(self);
    *hull = constraints_with(self->arena, (Constraints){0}, constraint_false());
    while (outcome == SEARCH_FOUND) {
        if (!polyhedron_from_generators(self->arena, self->budget, self->inner, self->dimension,
                                        hull))
            return false;
        outcome = push_faces(self, *hull);
    }
    return outcome == SEARCH_NONE;
}

bool hull_in_general(Arena *arena, Budget *budget, Constraints self, Constraints *result) {
    Growth growth = {.arena = arena,
                     .budget = budget,
                     .dimension = constraints_dimension(self),
                     .polyhedron = self, .outer = constraints_copy(arena, self)};
    ARRAY_EACH (constraint, self)
        growth.total_slack = affine_add(arena, growth.total_slack, constraint->form);
    Generators generators;
    *result = self;
    if (!polyhedron_generators(arena, budget, self, growth.dimension, &generators))
        return false;
    ARRAY_EACH (generator, generators)
        if (is_integral(&growth, *generator))
            ARRAY_PUSH(arena, &growth.inner, *generator);
    if (growth.inner.count == generators.count || grow(&growth, result))
        return true;
    *result = growth.outer;
    return false;
}
