#include "rank/synthesis.h"

enum { MOST_ROUNDING_STEPS = 12, ROUNDING_WORK = 20 * WORK_PER_MILLISECOND };

Synthesis synthesis_new(const Ranker *ranker, int count) {
    Synthesis self = {.ranker = ranker, .scratch = arena_new(), .lp = lp_new(0), .count = count};
    self.functions = ARENA_NEW(self.scratch, Template, count);
    for (int i = 0; i < count; i++)
        self.functions[i] = template_new(self.scratch, self.lp, ranker->variable_count, NULL);
    return self;
}

void synthesis_delete(Synthesis *self) {
    lp_delete(self->lp);
    arena_delete(self->scratch);
}

/* An affine function is not negative on a polyhedron exactly when it is not at its points, its
 * linear part is not on the rays, and that part is 0 on the lines. */
static void require_at(Arena *arena, Lp *lp, Generator generator, const Condition *condition) {
    bool is_point = generator.kind == GENERATOR_POINT;
    Monomials terms = {0};
    for (int j = 0; j < condition->dimension; j++) {
        if (num_is_zero(generator.coordinates[j]))
            continue;
        ARRAY_EACH (term, condition->coefficients[j])
            ARRAY_PUSH(arena, &terms,
                       (Monomial){term->variable,
                                  num_multiply(term->coefficient, generator.coordinates[j])});
    }
    if (is_point)
        ARRAY_EXTEND(arena, &terms, condition->coefficients[condition->dimension]);
    Affine value = affine_from_monomials(arena, terms, is_point ? condition->offset : num_of(0));
    lp_add(lp, (Constraint){value,
                            generator.kind == GENERATOR_LINE ? RELATION_EQUAL : RELATION_AT_LEAST});
}

void synthesis_require(Synthesis *self, Path *path, int dropping, int level, int bound) {
    const Ranker *ranker = self->ranker;
    int dimension = transition_dimension(&path->step);
    self->gave_up |= !budget_spend(ranker->budget, 1 + (dimension + path->step.guard.count) / 4) ||
                     (ranker->options->generators && !path_find_generators(ranker, path));
    if (self->gave_up)
        return;
    Arena *arena = arena_new();
    Condition condition = condition_new(arena, dimension);
    condition.offset = num_of(-bound);
    if (dropping != NO_FUNCTION) {
        condition_add(arena, &condition, num_of(1), self->functions[dropping], NULL);
        condition_add(arena, &condition, num_of(-1), self->functions[dropping], path->step.next);
    }
    if (level != NO_FUNCTION)
        condition_add(arena, &condition, num_of(1), self->functions[level], NULL);
    if (ranker->options->generators) {
        ARRAY_EACH (generator, path->generators)
            require_at(arena, self->lp, *generator, &condition);
    } else {
        farkas_require(arena, self->lp, path->step.guard, &condition);
    }
    arena_delete(arena);
}

static Affines current_functions(const Synthesis *self) {
    Arena *arena = self->ranker->arena;
    Affines functions = {0};
    Num scale = num_of(1);
    for (int i = 0; i < self->count; i++) {
        Affine function = template_value(arena, self->lp, self->functions[i]);
        function.constant = num_of(0);
        scale = num_lcm(scale, affine_denominator(function));
        ARRAY_PUSH(arena, &functions, function);
    }
    for (int i = 0; self->ranker->options->integer_coefficients && i < self->count; i++)
        functions.items[i] = affine_scale(arena, functions.items[i], scale);
    return functions;
}

/* Forces one fractional coefficient away from 0, up to the next integer; false if there is none.
 * The program stays feasible, because the solution can be scaled up. */
static bool round_one_coefficient(Synthesis *self) {
    for (int i = 0; i < self->count; i++) {
        for (int v = 0; v < self->ranker->variable_count; v++) {
            int unknown = self->functions[i].unknowns[v];
            Num value = lp_value(self->lp, unknown);
            if (num_is_integer(value))
                continue;
            Affine size = affine_monomial(self->scratch, num_of(num_sign(value)), unknown);
            lp_add(self->lp,
                   (Constraint){affine_plus(size, num_negate(num_ceiling(num_abs(value)))),
                                RELATION_AT_LEAST});
            return true;
        }
    }
    return false;
}

/* Clearing denominators can give large numbers where small integers would do. */
static void prefer_small_integers(Synthesis *self, Affine size, Affines *best) {
    Budget budget = budget_part(self->ranker->budget, ROUNDING_WORK);
    for (int step = 0; step < MOST_ROUNDING_STEPS; step++) {
        if (!num_less(num_ceiling(lp_evaluate(self->lp, size)), tuple_size(*best)) ||
            !round_one_coefficient(self) || lp_minimize(self->lp, &budget, size) != LP_OPTIMAL)
            return;
        Affines functions = current_functions(self);
        if (num_less(tuple_size(functions), tuple_size(*best)))
            *best = functions;
    }
}

SearchOutcome synthesis_solve(Synthesis *self, Affines *functions) {
    if (self->gave_up)
        return SEARCH_GAVE_UP;
    Affine size = {0};
    for (int i = 0; i < self->count; i++)
        size = affine_add(self->scratch, size,
                          template_size(self->scratch, self->lp, self->functions[i]));
    LpOutcome outcome = lp_minimize(self->lp, self->ranker->budget, size);
    if (outcome != LP_OPTIMAL)
        return outcome == LP_INFEASIBLE ? SEARCH_NONE : SEARCH_GAVE_UP;
    *functions = current_functions(self);
    if (self->ranker->options->integer_coefficients)
        prefer_small_integers(self, size, functions);
    return SEARCH_FOUND;
}
