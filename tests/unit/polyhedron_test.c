#include "math/double_description.h"
#include "math/polyhedron.h"
#include "support/expect.h"
#include "support/polyhedra.h"

#include <fenv.h>

static Arena *arena;
static Budget budget;

static const char *projected(const char *text, int kept) {
    Constraints result;
    EXPECT(polyhedron_project(arena, &budget, constraints_of(arena, text), kept, &result));
    return constraints_text(arena, result);
}

static bool joins_to(const char *a, const char *b, const char *expected) {
    Constraints result;
    return polyhedron_join(arena, &budget, constraints_of(arena, a), constraints_of(arena, b),
                           &result) &&
           same_polyhedron(result, constraints_of(arena, expected));
}

static void test_examples(void) {
    EXPECT_STRING(projected("x < y, y <= 3", 1), "x < 3");
    EXPECT_STRING(projected("2*y = x, y >= 1", 1), "x >= 2");
    EXPECT_STRING(projected("x >= 0, y > z, z > w, w > y", 1), "0 <= -1");
    EXPECT(joins_to("x = 0, y = 0", "x = 1, y = 2", "y = 2*x, 0 <= x <= 1"));
    EXPECT(joins_to("x > 0, z = 5", "x > 1, y >= 0, z = 5", "x > 0, z = 5"));
    EXPECT(joins_to("x > 0, x < 0", "y >= 1", "y >= 1"));
    EXPECT(fegetround() == FE_TONEAREST);
}

static bool is_minimal_form_of(Constraints result, Constraints reference) {
    if (!same_polyhedron(result, reference))
        return false;
    for (int i = 0; i < result.count; i++) {
        Constraints others = constraints_copy(arena, result);
        others.items[i] = (Constraint){0};
        if (lies_within(others, result))
            return false;
    }
    return true;
}

static Constraints closed(Constraints self) {
    self = constraints_copy(arena, self);
    ARRAY_EACH (constraint, self)
        if (constraint->relation == RELATION_GREATER)
            constraint->relation = RELATION_AT_LEAST;
    return self;
}

/* The shortcuts give what PPL gives without them. */
static void test_against_plain_ppl(Random *random) {
    int dimension = random_between(random, 1, 8);
    int kept = random_between(random, 0, 1) ? dimension : random_between(random, 0, dimension);
    int largest = random_between(random, 1, 2);
    Constraints a =
        random_constraints(arena, random, dimension, random_between(random, 0, 9), largest);
    if (a.count >= 2 && random_between(random, 0, 3) == 0) {
        Affine sum = affine_add(arena, a.items[0].form, a.items[1].form);
        ARRAY_PUSH(arena, &a, (Constraint){affine_negate(arena, sum), RELATION_AT_LEAST});
    }
    Constraints result;
    Constraints reference;
    EXPECT(polyhedron_project(arena, &budget, a, kept, &result));
    EXPECT(double_description_project(arena, &budget, a, dimension, kept, &reference));
    EXPECT(is_minimal_form_of(result, reference));
    if (dimension > 4)
        return;

    Constraints b =
        random_constraints(arena, random, dimension, random_between(random, 0, 3), largest);
    ARRAY_EACH (constraint, a)
        if (random_between(random, 0, 1))
            ARRAY_PUSH(arena, &b, *constraint);
    EXPECT(polyhedron_join(arena, &budget, a, b, &result));
    EXPECT(double_description_join(arena, &budget, a, b, dimension, &reference));
    EXPECT(is_minimal_form_of(result, reference));

    Generators generators;
    EXPECT(polyhedron_generators(arena, &budget, a, dimension, &generators));
    Envelope envelope = {.dimension = dimension};
    EXPECT(envelope_grow(arena, &budget, &envelope, generators, &result));
    envelope_clear(&envelope);
    EXPECT(same_polyhedron(result, generators.count > 0 ? closed(a) : a));
}

static Constraints cube(int dimension) {
    Constraints sides = {0};
    for (int i = 0; i < 2 * dimension; i++) {
        Affine form = affine_monomial(arena, num_of(i % 2 ? 1 : -1), i / 2);
        ARRAY_PUSH(arena, &sides, (Constraint){affine_plus(form, num_of(1)), RELATION_AT_LEAST});
    }
    return sides;
}

static void test_exponential_work(void) {
    Generators vertices;
    Budget little = budget_part(&budget, 20 * WORK_PER_MILLISECOND);
    EXPECT(!polyhedron_generators(arena, &little, cube(40), 40, &vertices));
    EXPECT(budget_is_used_up(&little));
    EXPECT(polyhedron_generators(arena, &budget, cube(5), 5, &vertices) && vertices.count == 32);

    Constraints result;
    Budget some = budget_part(&budget, 100 * WORK_PER_MILLISECOND);
    Constraints cut = constraints_concat(arena, cube(40), constraints_of(arena, "x + y >= 0"));
    EXPECT(polyhedron_join(arena, &some, cube(40), cut, &result) && result.count == 80);
    EXPECT(polyhedron_project(arena, &some, cut, 30, &result) && result.count == 59);
}

int main(void) {
    arena = arena_new();
    budget = budget_new(0);
    test_examples();
    Random random = {1};
    for (int i = 0; i < 1500; i++)
        test_against_plain_ppl(&random);
    test_exponential_work();
    arena_delete(arena);
    return expect_summary();
}
