/* A few paths often determine the functions. So a large program starts with the requirements of
 * the smallest paths, and takes in others only when its solution fails them. A solution that fails
 * none is optimal for them all. A requirement with a level holds for some constant as soon as its
 * form has a lower bound, so that is all that is asked of it. */
#include "integer/rank/synthesis.h"

#include <stdlib.h>

enum { FIRST_PROGRAM_ENTRIES = 500 };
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
    int weight = 0;
    ARRAY_EACH (constraint, path->step.guard)
        weight += constraint->form.count;
    ARRAY_PUSH(
        self->scratch, &self->requirements,
        (Requirement){path, dropping, level, bound, weight, self->requirements.count, false});
}

static int compare_requirements(const void *a, const void *b) {
    const Requirement *left = a;
    const Requirement *right = b;
    return left->weight != right->weight ? left->weight - right->weight
                                         : left->order - right->order;
}

static bool take_in(Synthesis *self, const Ranker *ranker, Requirement *requirement) {
    Path *path = requirement->path;
    int dimension = transition_dimension(&path->step);
    if (!budget_spend(ranker->budget, 1 + (dimension + requirement->weight) / 8) ||
        (ranker->options->generators && !path_find_generators(ranker, path)))
        return false;
    Arena *arena = arena_new();
    Condition condition = condition_new(arena, dimension);
    condition.offset = num_of(-requirement->bound);
    if (requirement->dropping != NO_FUNCTION) {
        Template function = self->functions[requirement->dropping];
        condition_add(arena, &condition, num_of(1), function, NULL);
        condition_add(arena, &condition, num_of(-1), function, path->step.next);
    }
    if (requirement->level != NO_FUNCTION)
        condition_add(arena, &condition, num_of(1), self->functions[requirement->level], NULL);
    if (ranker->options->generators) {
        ARRAY_EACH (generator, path->generators)
            require_at(arena, self->lp, *generator, &condition);
    } else {
        farkas_require(arena, self->lp, path->step.guard, &condition);
    }
    arena_delete(arena);
    requirement->is_in_program = true;
    return true;
}

static SearchOutcome is_met(const Ranker *ranker, const Requirement *self,
                            const Affine *functions) {
    bool has_level = self->level != NO_FUNCTION;
    Measure measure = {self->dropping == NO_FUNCTION ? (Affine){0} : functions[self->dropping],
                       has_level ? functions[self->level] : (Affine){0}};
    Num bound = num_of(self->bound);
    return path_is_above(ranker, self->path, measure, has_level ? NULL : &bound);
}

/* Takes in paths on which `functions` fail, or any for NULL, until the program has doubled.
 * SEARCH_NONE if there was none. */
static SearchOutcome extend_program(Synthesis *self, const Ranker *ranker,
                                    const Affine *functions) {
    int64_t limit = FIRST_PROGRAM_ENTRIES + 2 * lp_entry_count(self->lp);
    SearchOutcome extended = SEARCH_NONE;
    ARRAY_EACH (requirement, self->requirements) {
        if (requirement->is_in_program)
            continue;
        SearchOutcome met = functions ? is_met(ranker, requirement, functions) : SEARCH_NONE;
        if (met == SEARCH_FOUND)
            continue;
        if (met == SEARCH_GAVE_UP)
            return met;
        ARRAY_EACH (other, self->requirements)
            if (other->path == requirement->path && !take_in(self, ranker, other))
                return SEARCH_GAVE_UP;
        extended = SEARCH_FOUND;
        if (lp_entry_count(self->lp) > limit)
            break;
    }
    return extended;
}

static SearchOutcome minimize(Synthesis *self, const Ranker *ranker, Affine size) {
    Affine *functions = ARENA_NEW(self->scratch, Affine, self->count);
    for (;;) {
        LpOutcome outcome = lp_minimize(self->lp, ranker->budget, size);
        if (outcome != LP_OPTIMAL)
            return outcome == LP_INFEASIBLE ? SEARCH_NONE : SEARCH_GAVE_UP;
        for (int i = 0; i < self->count; i++)
            functions[i] = template_value(self->scratch, self->lp, self->functions[i]);
        SearchOutcome extended = extend_program(self, ranker, functions);
        if (extended != SEARCH_FOUND)
            return extended == SEARCH_NONE ? SEARCH_FOUND : extended;
    }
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
    Budget part;
    Ranker limited = ranker_part(self->ranker, &part, ROUNDING_WORK);
    for (int step = 0; step < MOST_ROUNDING_STEPS; step++) {
        if (!num_less(num_ceiling(lp_evaluate(self->lp, size)), tuple_size(*best)) ||
            !round_one_coefficient(self) || minimize(self, &limited, size) != SEARCH_FOUND)
            return;
        Affines functions = current_functions(self);
        if (num_less(tuple_size(functions), tuple_size(*best)))
            *best = functions;
    }
}

SearchOutcome synthesis_solve(Synthesis *self, Affines *functions) {
    qsort(self->requirements.items, (size_t)self->requirements.count, sizeof(Requirement),
          compare_requirements);
    if (extend_program(self, self->ranker, NULL) == SEARCH_GAVE_UP)
        return SEARCH_GAVE_UP;
    Affine size = {0};
    for (int i = 0; i < self->count; i++)
        size = affine_add(self->scratch, size,
                          template_size(self->scratch, self->lp, self->functions[i]));
    SearchOutcome outcome = minimize(self, self->ranker, size);
    if (outcome != SEARCH_FOUND)
        return outcome;
    *functions = current_functions(self);
    if (self->ranker->options->integer_coefficients)
        prefer_small_integers(self, size, functions);
    return SEARCH_FOUND;
}
