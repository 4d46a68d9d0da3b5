/* Folding, evaluation and Z3 must give every term the same meaning. */
#include "math/smt.h"
#include "support/expect.h"
#include "support/random_term.h"

enum { VARIABLES = 3 };

static void test_meanings_agree(Arena *arena) {
    Random random = {2};
    Budget budget = budget_new(0);
    Smt *smt = smt_new(DOMAIN_INTEGERS);
    for (int round = 0; round < 400; round++) {
        const Term *term = round % 2 ? random_number_term(arena, &random, VARIABLES, 3)
                                     : random_formula_term(arena, &random, VARIABLES, 3);
        Num values[VARIABLES];
        const Term *constants[VARIABLES];
        smt_push(smt);
        for (int v = 0; v < VARIABLES; v++) {
            values[v] = num_of(random_between(&random, -7, 7));
            constants[v] = term_constant(arena, values[v]);
            smt_assert(smt, term_equal(arena, term_variable(arena, v), constants[v]));
        }
        Num expected = term_evaluate(term, values, NULL);
        const Term *folded = term_substitute(arena, term, constants, NULL);
        EXPECT(folded->count == 0 && num_equal(term_evaluate(folded, NULL, NULL), expected));
        const Term *number =
            round % 2 ? term : term_if(arena, term, term_integer(arena, 1), term_integer(arena, 0));
        smt_assert(smt, term_equal(arena, term_variable(arena, VARIABLES), number));
        if (EXPECT(smt_check(smt, &budget) == SEARCH_FOUND))
            EXPECT(num_equal(smt_variable_value(smt, VARIABLES), expected));
        smt_pop(smt);
    }
    smt_delete(smt);
}

static void test_division_truncates(Arena *arena) {
    const Term *minus_seven = term_integer(arena, -7);
    EXPECT(num_is(term_quotient(arena, minus_seven, term_integer(arena, 2))->value, -3));
    EXPECT(num_is(term_remainder(arena, minus_seven, term_integer(arena, 2))->value, -1));
    EXPECT(num_is(term_floor_quotient(arena, minus_seven, num_of(2))->value, -4));
    EXPECT(num_is(term_modulo(arena, minus_seven, num_of(2))->value, 1));
}

static void test_sharing_stays_cheap(Arena *arena) {
    const Term *term = term_variable(arena, 0);
    for (int i = 0; i < 200; i++)
        term = term_add(arena, term_scale(arena, num_of(3), term), term_negate(arena, term));
    Num one = num_of(1);
    Affine form;
    const Term *same_variable = term_variable(arena, 0);
    EXPECT(num_equal(term_evaluate(term, &one, NULL), num_power_of_two(200)));
    EXPECT(term_to_affine(arena, term, 1, &form) && form.count == 1);
    EXPECT(term_same(term, term_substitute(arena, term, &same_variable, NULL)));
}

static void test_quantifiers(Arena *arena) {
    Budget budget = budget_new(0);
    const Term *x = term_variable(arena, 0);
    const Term *twice = term_scale(arena, num_of(2), term_input(arena, 0));
    const Term *is_odd = term_not(arena, term_exists(arena, term_equal(arena, twice, x)));
    Num value = num_of(0);
    EXPECT(smt_solve(&budget, DOMAIN_RATIONALS, is_odd, NULL, 0) == SEARCH_NONE);
    EXPECT(smt_solve(&budget, DOMAIN_INTEGERS, is_odd, &value, 1) == SEARCH_FOUND);
    EXPECT(!num_is_integer(num_divide(value, num_of(2))));
}

/* Ten different values do not fit into nine places, which takes Z3 long to see. */
static void test_work_limit(Arena *arena) {
    Terms parts = {0};
    for (int i = 0; i < 10; i++) {
        const Term *x = term_variable(arena, i);
        ARRAY_PUSH(arena, &parts, term_at_most(arena, term_integer(arena, 1), x));
        ARRAY_PUSH(arena, &parts, term_at_most(arena, x, term_integer(arena, 9)));
        for (int j = 0; j < i; j++)
            ARRAY_PUSH(arena, &parts,
                       term_not(arena, term_equal(arena, x, term_variable(arena, j))));
    }
    Budget whole = budget_new(0);
    Budget part = budget_part(&whole, 5000);
    EXPECT(smt_solve(&part, DOMAIN_INTEGERS, term_all(arena, parts), NULL, 0) == SEARCH_GAVE_UP);
    EXPECT(whole.spent > 0 && whole.spent < 10000);
    EXPECT(smt_solve(&whole, DOMAIN_INTEGERS, parts.items[0], NULL, 0) == SEARCH_FOUND);
}

static void test_notation(Arena *arena) {
    static const char *const names[] = {"x", "y"};
    const Term *x = term_variable(arena, 0);
    const Term *y = term_variable(arena, 1);
    const Term *difference = term_subtract(arena, x, term_add(arena, y, term_integer(arena, 1)));
    const Term *either = term_or(arena, term_less(arena, term_integer(arena, 0), difference),
                                 term_not(arena, term_equal(arena, x, y)));
    EXPECT_STRING(term_string(arena, term_and(arena, either, term_at_most(arena, x, y)), names),
                  "(x - (y + 1) > 0 || x != y) && x <= y");
}

int main(void) {
    Arena *arena = arena_new();
    test_meanings_agree(arena);
    test_division_truncates(arena);
    test_sharing_stays_cheap(arena);
    test_quantifiers(arena);
    test_work_limit(arena);
    test_notation(arena);
    arena_delete(arena);
    return expect_summary();
}
