/* The hull grows from within, as in Hartmann's method (1988; see Charles, Howe and King, 2009).
 *
 * If P has an integer point, its hull has the same rays and lines as P (Meyer, 1974). So any
 * integer points of P, with those rays and lines, span a part I of the hull. Each inequality of I
 * is minimised over the integer points of P. If all of them hold, I is the hull; otherwise the
 * violating optima join I. Such an optimum lies in a face of the hull that I did not meet before,
 * and there are finitely many faces. Unbounded polyhedra need no bounding box. */
#include "math/hull_methods.h"

#include "math/double_description.h"
#include "math/integer_point.h"
#include "math/lattice.h"

typedef struct {
    Arena *arena;
    Budget *budget;
    int dimension;
    Constraints outer;  /* P, and the inequalities that are known to hold on its integer points */
    Generators fresh;   /* those of I that its constraints do not yet reflect */
    Lattice lattice;    /* P in the coordinates in which its points are searched for */
    Affine total_slack; /* of those rows; it is least near the vertices */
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

/* Adds an integer point of P that violates `form >= 0` the most, if there is one. Ties go to the
 * least total slack: a point far out in a face would give I many facets that the hull does not
 * have. The form 0 asks for any integer point. */
static SearchOutcome add_optimum(Growth *self, Affine form) {
    Arena *arena = self->arena;
    Num *point = ARENA_NEW(arena, Num, self->dimension);
    Affine objective = affine_substitute(arena, form, self->lattice.old_variables);
    Constraints region = self->lattice.rows;
    SearchOutcome outcome;
    if (form.count > 0) {
        Constraint violated = {affine_negate(arena, objective), RELATION_GREATER};
        outcome = integer_minimize(self->budget, constraints_with(arena, region, violated),
                                   objective, point, self->dimension);
        if (outcome != SEARCH_FOUND)
            return outcome;
        Affine excess = affine_plus(objective, num_negate(affine_evaluate(objective, point)));
        region = constraints_with(arena, region, (Constraint){excess, RELATION_EQUAL});
    }
    outcome = integer_minimize(self->budget, region, self->total_slack, point, self->dimension);
    if (outcome == SEARCH_FOUND) {
        Num *original = ARENA_NEW(arena, Num, self->dimension);
        lattice_map_back(&self->lattice, point, original);
        ARRAY_PUSH(arena, &self->fresh, (Generator){GENERATOR_POINT, original});
    }
    return outcome;
}

static SearchOutcome start(Growth *self) {
    self->lattice = lattice_new(self->arena, self->outer, self->dimension);
    if (!lattice_solve_equations(&self->lattice))
        return SEARCH_NONE;
    lattice_compress(&self->lattice);
    ARRAY_EACH (row, self->lattice.rows)
        self->total_slack = affine_add(self->arena, self->total_slack, row->form);
    ARRAY_EACH (generator, self->fresh)
        if (generator->kind == GENERATOR_POINT)
            return SEARCH_FOUND;
    return add_optimum(self, (Affine){0});
}

static bool is_violated(const Growth *self, Constraint face) {
    ARRAY_EACH (point, self->fresh)
        if (!constraint_holds(face, point->coordinates))
            return true;
    return false;
}

/* SEARCH_FOUND: integer points outside `faces` have joined the inner polyhedron. */
static SearchOutcome push_faces(Growth *self, Constraints faces) {
    Arena *arena = self->arena;
    Constraints inequalities = constraints_as_inequalities(arena, faces);
    ARRAY_EACH (face, inequalities) {
        if (!budget_spend(self->budget, 1 + (self->outer.count + self->fresh.count) / 16))
            return SEARCH_GAVE_UP;
        if (is_known(self, face->form) || is_violated(self, *face))
            continue;
        SearchOutcome outcome = add_optimum(self, face->form);
        if (outcome == SEARCH_GAVE_UP)
            return outcome;
        Affine valid = face->form;
        if (outcome == SEARCH_FOUND) {
            Num least = affine_evaluate(valid, ARRAY_LAST(self->fresh).coordinates);
            valid = affine_plus(valid, num_negate(least));
        }
        ARRAY_PUSH(arena, &self->outer, (Constraint){valid, RELATION_AT_LEAST});
    }
    return self->fresh.count > 0 ? SEARCH_FOUND : SEARCH_NONE;
}

static bool grow(Growth *self, Constraints *hull) {
    SearchOutcome outcome = start(self);
    *hull = constraints_with(self->arena, (Constraints){0}, constraint_false());
    Envelope inner = {.dimension = self->dimension};
    while (outcome == SEARCH_FOUND) {
        bool has_grown = envelope_grow(self->arena, self->budget, &inner, self->fresh, hull);
        self->fresh.count = 0;
        outcome = has_grown ? push_faces(self, *hull) : SEARCH_GAVE_UP;
    }
    envelope_clear(&inner);
    return outcome == SEARCH_NONE;
}

bool hull_in_general(Arena *arena, Budget *budget, Constraints self, Constraints *result) {
    Growth growth = {.arena = arena,
                     .budget = budget,
                     .dimension = constraints_dimension(self),
                     .outer = constraints_copy(arena, self)};
    Generators generators;
    *result = self;
    if (!polyhedron_generators(arena, budget, self, growth.dimension, &generators))
        return false;
    ARRAY_EACH (generator, generators)
        if (is_integral(&growth, *generator))
            ARRAY_PUSH(arena, &growth.fresh, *generator);
    if (growth.fresh.count == generators.count || grow(&growth, result))
        return true;
    *result = growth.outer;
    return false;
}
