/* Random programs: each engine's answer is compared with Z3's. */
#include "base/random.h"
#include "math/lp.h"
#include "math/smt.h"
#include "support/expect.h"

enum { MOST_VARIABLES = 7 };

typedef struct {
    Arena *arena;
    Random random;
    Budget budget;
    Smt *smt;
    int variable_count;
    int exponent; /* some numbers are next to a multiple of this power of two; 0 for none */
} Trial;

static Num random_number(Trial *self) {
    Num value = num_of(random_between(&self->random, -3, 3));
    int shape = random_between(&self->random, 0, 7);
    if (shape == 0)
        return num_divide(value, num_of(random_between(&self->random, 2, 5)));
    if (shape > 4 && self->exponent)
        return num_add(num_multiply(value, num_power_of_two(self->exponent)),
                       num_of(random_between(&self->random, -1, 1)));
    return shape < 3 ? num_of(0) : value;
}

static Affine random_form(Trial *self) {
    Num coefficients[MOST_VARIABLES];
    for (int v = 0; v < self->variable_count; v++)
        coefficients[v] = random_number(self);
    return affine_from_dense(self->arena, coefficients, self->variable_count,
                             num_abs(random_number(self)));
}

static Constraint random_constraint(Trial *self, bool may_be_strict) {
    int shape = random_between(&self->random, 0, 7);
    return (Constraint){affine_plus(random_form(self), num_of(-(shape & 1))),
                        shape == 1                   ? RELATION_EQUAL
                        : shape > 5 && may_be_strict ? RELATION_GREATER
                                                     : RELATION_AT_LEAST};
}

static bool has_solution(Trial *self, Constraints constraints) {
    smt_push(self->smt);
    smt_assert(self->smt, term_from_constraints(self->arena, constraints, NULL));
    SearchOutcome outcome = smt_check(self->smt, &self->budget);
    smt_pop(self->smt);
    EXPECT(outcome != SEARCH_GAVE_UP);
    return outcome == SEARCH_FOUND;
}

/* Whether some solution takes the objective below `value`. */
static bool goes_below(Trial *self, Constraints constraints, Affine objective, Num value) {
    Affine gap = affine_plus(affine_negate(self->arena, objective), value);
    return has_solution(
        self, constraints_with(self->arena, constraints, (Constraint){gap, RELATION_GREATER}));
}

static bool has_falling_ray(Trial *self, Constraints constraints, Affine objective) {
    Constraints cone = constraints_copy(self->arena, constraints);
    ARRAY_EACH (constraint, cone)
        constraint->form.constant = num_of(0);
    return goes_below(self, cone, objective, objective.constant);
}

static void expect_answer(Trial *self, Lp *lp, Constraints constraints, int *outcome_counts) {
    Affine objective = random_form(self);
    LpOutcome outcome = lp_minimize(lp, &self->budget, objective);
    outcome_counts[outcome]++;
    if (outcome == LP_OPTIMAL) {
        Num point[MOST_VARIABLES];
        for (int v = 0; v < self->variable_count; v++)
            point[v] = lp_value(lp, v);
        EXPECT(constraints_hold(constraints, point));
        EXPECT(!goes_below(self, constraints, objective, lp_evaluate(lp, objective)));
    } else {
        EXPECT(has_solution(self, constraints) == (outcome == LP_UNBOUNDED));
        EXPECT(outcome == LP_INFEASIBLE || has_falling_ray(self, constraints, objective));
    }
}

/* The program grows between the calls. */
static void test_growing_program(Trial *self, LpEngine engine, int *outcome_counts) {
    self->variable_count = random_between(&self->random, 1, MOST_VARIABLES - 3);
    Lp *lp = lp_new(self->variable_count);
    lp_set_engine(lp, engine);
    Constraints constraints = {0};
    for (int round = 0; round < 3; round++) {
        bool is_nonnegative = random_between(&self->random, 0, 1);
        EXPECT(lp_add_variable(lp, is_nonnegative) == self->variable_count);
        if (is_nonnegative)
            ARRAY_PUSH(self->arena, &constraints,
                       (Constraint){affine_variable(self->arena, self->variable_count),
                                    RELATION_AT_LEAST});
        self->variable_count++;
        for (int k = random_between(&self->random, 1, 7); k > 0; k--) {
            ARRAY_PUSH(self->arena, &constraints, random_constraint(self, false));
            lp_add(lp, ARRAY_LAST(constraints));
        }
        expect_answer(self, lp, constraints, outcome_counts);
    }
    lp_delete(lp);
}

static void test_queries(Trial *self) {
    self->variable_count = random_between(&self->random, 1, 3);
    Constraints premises = {0};
    for (int k = random_between(&self->random, 0, 6); k > 0; k--)
        ARRAY_PUSH(self->arena, &premises, random_constraint(self, true));
    Num point[MOST_VARIABLES];
    bool is_found = lp_find_point(&self->budget, premises, point, MOST_VARIABLES) == SEARCH_FOUND;
    EXPECT(is_found ? constraints_hold(premises, point) : !has_solution(self, premises));

    Constraint conclusion = random_constraint(self, true);
    smt_push(self->smt);
    smt_assert(self->smt,
               term_not(self->arena, term_from_constraint(self->arena, conclusion, NULL)));
    EXPECT(lp_implies(&self->budget, DOMAIN_RATIONALS, premises, conclusion) !=
           has_solution(self, premises));
    smt_pop(self->smt);
}

static void test_rounding_and_budget(Trial *self) {
    Affine x = affine_variable(self->arena, 0);
    Constraints positive =
        constraints_with(self->arena, (Constraints){0}, (Constraint){x, RELATION_GREATER});
    Constraint at_least_one = {affine_plus(x, num_of(-1)), RELATION_AT_LEAST};
    EXPECT(lp_implies(&self->budget, DOMAIN_INTEGERS, positive, at_least_one));
    EXPECT(!lp_implies(&self->budget, DOMAIN_RATIONALS, positive, at_least_one));
    Budget nothing = budget_part(&self->budget, 0);
    EXPECT(lp_find_point(&nothing, positive, NULL, 0) == SEARCH_GAVE_UP);
}

int main(void) {
    Trial trial = {arena_new(), {1}, budget_new(0), smt_new(DOMAIN_RATIONALS), 0, 0};
    static const int exponents[] = {0, 0, 0, 30, 53, 62, 400};
    int outcome_counts[LP_GAVE_UP + 1] = {0};
    for (int round = 0; round < 140; round++) {
        trial.exponent = exponents[round % 7];
        test_growing_program(&trial, LP_ENGINE_TABLEAU, outcome_counts);
        test_growing_program(&trial, LP_ENGINE_GLPK, outcome_counts);
        test_queries(&trial);
    }
    EXPECT(outcome_counts[LP_OPTIMAL] > 50 && outcome_counts[LP_INFEASIBLE] > 50);
    EXPECT(outcome_counts[LP_UNBOUNDED] > 50 && !outcome_counts[LP_GAVE_UP]);
    test_rounding_and_budget(&trial);
    smt_delete(trial.smt);
    arena_delete(trial.arena);
    return expect_summary();
}
