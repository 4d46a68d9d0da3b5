/* No checker sees a wrong hull, so each one here is confirmed from the definition: it lies within
 * the polyhedron, misses none of its integer points, and has one in each minimal face.
 * Loop files given as arguments are tested in place of the built-in cases. */
#include "base/text.h"
#include "math/integer_hull.h"
#include "math/integer_point.h"
#include "math/polyhedron.h"
#include "math/smt.h"
#include "support/expect.h"
#include "support/polyhedra.h"

#include <stdio.h>
#include <string.h>

enum { BOX = 3, MOST_ENUMERATED = 4 };

static const HullOptions DEFAULTS = {.ptime_cases = true, .general = true};
static const HullOptions GENERAL_ONLY = {.general = true};
static const HullOptions CLOSURE = {.ptime_cases = true, .octagon_closure = true, .general = true};
static const HullOptions CLOSURE_ONLY = {.octagon_closure = true};

static Arena *arena;
static Budget budget;
static Smt *solver;
static int asked;
static int undecided;

/* False only if Z3 shows the opposite of `expected`. */
static bool z3_agrees(const Term *formula, SearchOutcome expected) {
    Budget share = budget_part(&budget, 50 * WORK_PER_MILLISECOND);
    smt_push(solver);
    smt_assert(solver, formula);
    SearchOutcome outcome = smt_check(solver, &share);
    smt_pop(solver);
    asked++;
    undecided += outcome == SEARCH_GAVE_UP;
    return outcome == expected || outcome == SEARCH_GAVE_UP;
}

static const Term *formula_of(Constraints constraints) {
    return term_from_constraints(arena, constraints, NULL);
}

/* Steps through the integer points of a box, from all zeroes back to all zeroes. */
static bool next_in_box(Num *point, int dimension) {
    for (int v = 0; v < dimension; v++) {
        point[v] = num_is(point[v], BOX) ? num_of(-BOX) : num_add(point[v], num_of(1));
        if (!num_is_zero(point[v]))
            return true;
    }
    return false;
}

static bool keeps_integer_points(Constraints original, Constraints hull) {
    int dimension = constraints_dimension(original);
    Num *point = ARENA_NEW(arena, Num, dimension);
    do {
        if (constraints_hold(original, point) != constraints_hold(hull, point))
            return false;
    } while (dimension <= MOST_ENUMERATED && next_in_box(point, dimension));
    return z3_agrees(term_and(arena, formula_of(original), term_not(arena, formula_of(hull))),
                     SEARCH_NONE);
}

static bool is_integral(Constraints hull) {
    int dimension = constraints_dimension(hull);
    Generators generators;
    EXPECT(polyhedron_generators(arena, &budget, hull, dimension, &generators));
    ARRAY_EACH (generator, generators) {
        Affine vertex = affine_from_dense(arena, generator->coordinates, dimension, num_of(0));
        if (num_is(affine_denominator(vertex), 1))
            continue;
        Constraints face = {0};
        ARRAY_EACH (constraint, hull)
            if (num_is_zero(affine_evaluate(constraint->form, generator->coordinates)))
                ARRAY_PUSH(arena, &face, (Constraint){constraint->form, RELATION_EQUAL});
        if (!z3_agrees(formula_of(face), SEARCH_FOUND))
            return false;
    }
    return generators.count > 0 || (hull.count == 1 && constraint_is_false(hull.items[0]));
}

static Hull confirmed_hull(HullOptions options, Constraints path, int variable_count) {
    Hull hull = integer_hull(arena, &budget, NULL, options, path, variable_count, NULL);
    if (!EXPECT(lies_within(hull.constraints, path)) ||
        !EXPECT(keeps_integer_points(path, hull.constraints)) ||
        !EXPECT(hull.outcome != HULL_EXACT || is_integral(hull.constraints)))
        ARRAY_EACH (constraint, path)
            printf("  %s\n", constraint_string(arena, *constraint, NULL, "="));
    return hull;
}

static void test_every_route(Constraints path, int variable_count) {
    Hull usual = confirmed_hull(DEFAULTS, path, variable_count);
    Hull general = integer_hull(arena, &budget, NULL, GENERAL_ONLY, path, 0, NULL);
    EXPECT(usual.outcome == HULL_EXACT && general.outcome == HULL_EXACT);
    EXPECT(same_polyhedron(usual.constraints, general.constraints));
    HullOptions cheap[] = {HULL_POLYNOMIAL_ONLY, CLOSURE_ONLY};
    for (int i = 0; i < 2; i++) {
        Hull hull = integer_hull(arena, &budget, NULL, cheap[i], path, variable_count, NULL);
        EXPECT(lies_within(usual.constraints, hull.constraints));
        EXPECT(
            lies_within(hull.constraints, hull.outcome == HULL_EXACT ? usual.constraints : path));
    }

    int dimension = constraints_dimension(path);
    Num *point = ARENA_NEW(arena, Num, dimension);
    bool is_empty = usual.constraints.count == 1 && constraint_is_false(usual.constraints.items[0]);
    EXPECT(integer_find_point(&budget, path, point, dimension) ==
           (is_empty ? SEARCH_NONE : SEARCH_FOUND));
    EXPECT(is_empty || constraints_hold(path, point));
    EXPECT(is_empty ||
           num_is(affine_denominator(affine_from_dense(arena, point, dimension, num_of(0))), 1));
}

static void expect_route(const char *path, HullOptions options, HullOutcome outcome,
                         const char *step) {
    static const char *const names[] = {"x", "y", "z", "w", "x'", "y'", "z'", "w'"};
    Log log = {.arena = arena};
    integer_hull(arena, &budget, &log, options, constraints_of(arena, path), 4, names);
    Text steps = {.arena = arena};
    ARRAY_EACH (line, log.lines)
        text_format(&steps, "%s\n", *line);
    if (!strstr(text_string(&steps), step))
        EXPECT_STRING(text_string(&steps), step);
    EXPECT(confirmed_hull(options, constraints_of(arena, path), 4).outcome == outcome);
}

static void test_routes(void) {
    const char *differences = "2*x - 2*y >= 1, y - z >= 3, x' = x + y + z";
    expect_route(differences, DEFAULTS, HULL_EXACT, "hull of the guard");
    expect_route(differences, DEFAULTS, HULL_EXACT, "`x`, `y`, `z`: PTIME case, difference bounds");
    expect_route(differences, GENERAL_ONLY, HULL_EXACT, "general integer hull");
    expect_route(differences, (HullOptions){0}, HULL_NO_METHOD, "not computed");
    expect_route("3*x >= 2*y, 5*y >= z, 7*x' <= x", DEFAULTS, HULL_EXACT, "a cone");
    expect_route("y >= 1, 2*x' = y", DEFAULTS, HULL_EXACT, "the update is not integral");
    expect_route("2*x' + 3*y' = x, 3*x' + 5*y' = y", DEFAULTS, HULL_EXACT, "hull of the guard");
    expect_route("10*y >= 3*x + 1, 2*y <= x", DEFAULTS, HULL_EXACT, "Harvey's algorithm; adds `");
    expect_route("2*x = 2*y + 1", DEFAULTS, HULL_EXACT, "no integer point");
    expect_route("3*x + 2*y >= z, 2*y >= 3*x + 1, x >= 1", DEFAULTS, HULL_EXACT, "loose variables");

    const char *triangle = "x + y <= 1, y + z <= 1, x + z <= 1";
    expect_route(triangle, DEFAULTS, HULL_EXACT, "general integer hull; adds `x + y + z <= 1`");
    expect_route(triangle, CLOSURE, HULL_CLOSURE_ONLY, "larger than its hull\n");
    expect_route(triangle, HULL_POLYNOMIAL_ONLY, HULL_NO_METHOD, "not computed");
    expect_route("x + y >= 1, z >= y, x >= z", CLOSURE, HULL_CLOSURE_ONLY, "adds `x >= 1`");
    expect_route("x + y <= 1, y + z <= 1, x + z <= 1, w + w' = 1, w = w'", HULL_POLYNOMIAL_ONLY,
                 HULL_EXACT, "no integer point");
}

static void test_hard_shapes(void) {
    static const char *const paths[] = {
        /* A triangle without integer points, along a line and along a ray. */
        "3*x - 2*y - z >= 1, 3*y - x - 2*z >= 1, 2*x + y - 3*z <= 2",
        "7*x - 3*y - 4*z >= 1, 5*y - 2*x - 3*z >= 1, 9*x + 4*y - 13*z <= 5, x + y + z >= 0",
        /* Long and thin. */
        "233*y - 144*x >= 1, 55*y - 34*x <= 0",
        "x - y >= 0, 1000000000038*x + y >= 1",
        "1 <= 1000003*x - 999983*y + 65537*z <= 2, 0 <= x <= 900, 0 <= y <= 900",
        "6*x + 10*y + 15*z = 1, x >= 0, y >= 0",
    };
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
        test_every_route(constraints_of(arena, paths[i]), 4);
}

static Num random_huge(Random *random, int digits) {
    Num value = num_of(random_between(random, -9, 9));
    while (--digits > 0)
        value = num_add(num_multiply(value, num_of(10)), num_of(random_between(random, 0, 9)));
    return value;
}

static Constraints random_polygon(Random *random, int digits) {
    Constraints sides = {0};
    for (int count = random_between(random, 2, 4); count > 0; count--) {
        Num normal[] = {random_huge(random, digits), random_huge(random, digits)};
        Num constant = random_huge(random, random_between(random, digits, 2 * digits));
        ARRAY_PUSH(arena, &sides,
                   (Constraint){.form = affine_from_dense(arena, normal, 2, constant)});
    }
    return sides;
}

/* No method that lists points could finish these. */
static void test_huge_polygon(Random *random) {
    Constraints polygon = random_polygon(random, 30);
    Budget share = budget_part(&budget, 1000 * WORK_PER_MILLISECOND);
    Hull hull = integer_hull(arena, &share, NULL, HULL_POLYNOMIAL_ONLY, polygon, 0, NULL);
    EXPECT(hull.outcome == HULL_EXACT && is_integral(hull.constraints));
    EXPECT(lies_within(hull.constraints, polygon));
    if (constraint_is_false(hull.constraints.items[0]) || hull.constraints.count < 3)
        return;
    Constraint side = hull.constraints.items[hull.constraints.count / 2];
    Constraint outside = constraint_negate(arena, side, DOMAIN_INTEGERS);
    EXPECT(integer_find_point(&budget, constraints_with(arena, polygon, outside), NULL, 0) ==
           SEARCH_NONE);
}

/* x[i] + x[i + 1] <= 1 around an odd cycle, in skewed coordinates. The hull has one more facet. */
static void test_odd_cycle(Random *random, int skews) {
    const int size = 15;
    Affine *x = ARENA_NEW(arena, Affine, size);
    for (int v = 0; v < size; v++)
        x[v] = affine_variable(arena, v);
    while (skews-- > 0) {
        int v = random_between(random, 0, size - 1);
        x[v] = affine_subtract(arena, x[v], x[(v + random_between(random, 1, size - 1)) % size]);
    }
    Constraints cycle = {0};
    Affine facet = affine_constant(num_of(size / 2));
    for (int v = 0; v < size; v++) {
        Affine pair = affine_negate(arena, affine_add(arena, x[v], x[(v + 1) % size]));
        ARRAY_PUSH(arena, &cycle, (Constraint){.form = affine_plus(pair, num_of(1))});
        facet = affine_subtract(arena, facet, x[v]);
    }
    Hull hull = integer_hull(arena, &budget, NULL, DEFAULTS, cycle, 0, NULL);
    EXPECT(hull.outcome == HULL_EXACT);
    EXPECT(same_polyhedron(hull.constraints,
                           constraints_with(arena, cycle, (Constraint){.form = facet})));
}

/* Wherever the budget ends, the result lies between the hull and the polyhedron. */
static void test_giving_up(const char *text) {
    Constraints path = constraints_of(arena, text);
    Hull exact = confirmed_hull(DEFAULTS, path, 4);
    Hull hull = {.outcome = HULL_GAVE_UP};
    for (int64_t work = 1; hull.outcome == HULL_GAVE_UP; work += 1 + work / 8) {
        Budget share = budget_part(&budget, work);
        hull = integer_hull(arena, &share, NULL, DEFAULTS, path, 4, NULL);
        EXPECT(lies_within(exact.constraints, hull.constraints));
        EXPECT(lies_within(hull.constraints, path));
    }
    EXPECT(same_polyhedron(hull.constraints, exact.constraints));
}

static void test_built_in(void) {
    test_routes();
    test_hard_shapes();
    test_giving_up("5*x + 2*y + 2*z >= 1, 2*x + 5*y + 2*z >= 1, 2*x + 2*y + 5*z >= 1");
    test_giving_up("233*y - 144*x >= 1, 55*y - 34*x <= 0, x + y <= 1000");
    Random random = {1};
    for (int i = 0; i < 400; i++) {
        int dimension = 2 + i % 3;
        int count = random_between(&random, 2, dimension + 2);
        int largest = random_between(&random, 1, dimension == 2 ? 30 : 11 - 2 * dimension);
        test_every_route(random_constraints(arena, &random, dimension, count, largest), i % 2 * 2);
    }
    for (int i = 0; i < 20; i++) {
        test_every_route(random_polygon(&random, 4), 0);
        test_huge_polygon(&random);
    }
    test_odd_cycle(&random, 0);
    test_odd_cycle(&random, 40);
}

static void test_file(const char *name) {
    FILE *stream = fopen(name, "rb");
    if (!EXPECT(stream))
        return;
    Text text = {.arena = arena};
    char bytes[4096];
    for (size_t count = sizeof bytes; count == sizeof bytes;) {
        count = fread(bytes, 1, sizeof bytes, stream);
        text_add_bytes(&text, bytes, count);
    }
    fclose(stream);
    Loop loop = loop_file_of(arena, text_string(&text)).loop;
    ARRAY_EACH (path, loop.paths)
        test_every_route(path->constraints, loop.variable_count);
}

int main(int count, char **arguments) {
    arena = arena_new();
    budget = budget_new(0);
    solver = smt_new(DOMAIN_INTEGERS);
    if (count == 1)
        test_built_in();
    for (int i = 1; i < count; i++)
        test_file(arguments[i]);
    printf("Z3 decided %d of %d questions.\n", asked - undecided, asked);
    EXPECT(undecided * 10 <= asked);
    smt_delete(solver);
    arena_delete(arena);
    return expect_summary();
}
