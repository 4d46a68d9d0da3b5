/* Points and witnesses of seeded formulas. */
#include "math/point.h"
#include "math/quotients.h"
#include "math/smt.h"
#include "math/witness.h"
#include "support/expect.h"
#include "support/random_term.h"

enum { STATE_COUNT = 2, UNKNOWN_COUNT = 3, DIMENSION = STATE_COUNT + UNKNOWN_COUNT };

static const Term *with_witnesses(Arena *arena, Domain domain, const Term *formula,
                                  const Num *model) {
    const Term *const *witnesses =
        witness_find(arena, domain, formula, model, STATE_COUNT, UNKNOWN_COUNT);
    const Term *values[DIMENSION] = {0};
    for (int i = 0; i < UNKNOWN_COUNT; i++) {
        bool is_used[DIMENSION] = {0};
        term_mark_variables(witnesses[i], is_used);
        for (int v = STATE_COUNT; v < DIMENSION; v++)
            EXPECT(!is_used[v]);
        EXPECT(domain == DOMAIN_RATIONALS ||
               num_is_integer(term_evaluate(witnesses[i], model, NULL)));
        values[STATE_COUNT + i] = witnesses[i];
    }
    return term_substitute(arena, formula, values, NULL);
}

static const Term *random_conjunction(Arena *arena, Random *random, const Num *model) {
    Constraints constraints = {0};
    for (int count = random_between(random, 1, 6); count > 0; count--) {
        Num coefficients[DIMENSION];
        for (int v = 0; v < DIMENSION; v++)
            coefficients[v] =
                num_of(random_between(random, 0, 2) ? random_between(random, -5, 5) : 0);
        Affine form = affine_from_dense(arena, coefficients, DIMENSION, num_of(0));
        Relation relation = (Relation)random_between(random, RELATION_AT_LEAST, RELATION_EQUAL);
        int slack = relation == RELATION_EQUAL
                        ? 0
                        : random_between(random, relation == RELATION_GREATER, 9);
        form = affine_plus(form, num_subtract(num_of(slack), affine_evaluate(form, model)));
        ARRAY_PUSH(arena, &constraints, (Constraint){form, relation});
    }
    return term_from_constraints(arena, constraints, NULL);
}

static void test_witnesses_fit_their_model(Arena *arena) {
    Random random = {1};
    for (int i = 0; i < 3000; i++) {
        Num model[DIMENSION];
        for (int v = 0; v < DIMENSION; v++)
            model[v] = num_of(random_between(&random, -9, 9));
        const Term *formula = i % 3 ? random_conjunction(arena, &random, model)
                                    : random_formula_term(arena, &random, DIMENSION, 4);
        if (!term_holds(formula, model, NULL))
            formula = term_not(arena, formula);
        Domain domain = i % 3 == 2 ? DOMAIN_RATIONALS : DOMAIN_INTEGERS;
        EXPECT(term_holds(with_witnesses(arena, domain, formula, model), model, NULL));
    }
}

static bool is_valid(Domain domain, Arena *arena, const Term *formula) {
    Budget budget = budget_new(0);
    return smt_solve(&budget, domain, term_not(arena, formula), NULL, 0) == SEARCH_NONE;
}

static void test_witnesses_generalise(Arena *arena) {
    const Term *x = term_variable(arena, 0);
    const Term *a = term_variable(arena, STATE_COUNT);
    const Term *b = term_variable(arena, STATE_COUNT + 1);
    Num model[DIMENSION] = {num_of(5), num_of(0), num_of(1), num_of(1)};
    const Term *sum =
        term_add(arena, term_scale(arena, num_of(2), a), term_scale(arena, num_of(3), b));
    const Term *formulas[] = {
        term_equal(arena, sum, x),
        term_at_most(arena, x, sum),
        term_less(arena, term_scale(arena, num_of(3), a), x),
    };
    for (size_t i = 0; i < sizeof formulas / sizeof formulas[0]; i++)
        for (Domain domain = DOMAIN_INTEGERS; domain <= DOMAIN_RATIONALS; domain++)
            EXPECT(is_valid(domain, arena, with_witnesses(arena, domain, formulas[i], model)));
}

static void test_points_agree_with_z3(Arena *arena) {
    Random random = {2};
    for (int i = 0; i < 300; i++) {
        const Term *formula = term_and(arena, random_formula_term(arena, &random, 3, 3),
                                       random_formula_term(arena, &random, 3, 3));
        if (!term_is_linear(formula))
            continue;
        Budget budget = budget_new(0);
        Num point[3];
        SearchOutcome outcome = point_of_formula(&budget, DOMAIN_INTEGERS, formula, point, 3);
        EXPECT(outcome == smt_solve(&budget, DOMAIN_INTEGERS, formula, NULL, 0));
    }
}

/* With the old variables fixed, the pure formula has a solution exactly if the formula holds. */
static void test_named_quotients_change_nothing(Arena *arena) {
    Random random = {3};
    int changed = 0;
    for (int i = 0; i < 600; i++) {
        const Term *formula = random_formula_term(arena, &random, 2, 4);
        int dimension = 2;
        const Term *pure = without_quotients(arena, formula, &dimension);
        if (dimension == 2)
            continue;
        changed++;
        Num point[2] = {num_of(random_between(&random, -9, 9)),
                        num_of(random_between(&random, -9, 9))};
        const Term **values = ARENA_NEW(arena, const Term *, dimension);
        for (int v = 0; v < 2; v++)
            values[v] = term_constant(arena, point[v]);
        const Term *is_unsolvable = term_not(arena, term_substitute(arena, pure, values, NULL));
        EXPECT(is_valid(DOMAIN_INTEGERS, arena, is_unsolvable) != term_holds(formula, point, NULL));
    }
    EXPECT(changed > 50);
}

static void test_points_are_small(Arena *arena) {
    Affine x = affine_variable(arena, 0);
    Affine y = affine_variable(arena, 1);
    Constraints constraints = {0};
    Affine forms[] = {affine_plus(x, num_of(INT32_MAX)), affine_plus(y, num_of(INT32_MAX)),
                      affine_plus(affine_add_scaled(arena, x, num_of(-50), y), num_of(-100))};
    for (size_t i = 0; i < sizeof forms / sizeof forms[0]; i++)
        ARRAY_PUSH(arena, &constraints, (Constraint){forms[i], RELATION_AT_LEAST});
    Budget budget = budget_new(0);
    Num point[2];
    EXPECT(point_of_constraints(&budget, DOMAIN_INTEGERS, constraints, point, 2) == SEARCH_FOUND);
    EXPECT(num_is(point[0], 0) && num_is(point[1], -2));
}

int main(void) {
    Arena *arena = arena_new();
    test_witnesses_fit_their_model(arena);
    test_witnesses_generalise(arena);
    test_points_agree_with_z3(arena);
    test_named_quotients_change_nothing(arena);
    test_points_are_small(arena);
    arena_delete(arena);
    return expect_summary();
}
