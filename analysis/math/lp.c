#include "math/lp.h"

#include "math/lp_confirm.h"
#include "math/lp_tableau.h"

#include <assert.h>

/* The tableau gets about the work that GLPK would need; past that, GLPK takes the program over. */
enum { TABLEAU_BASE_WORK = 500, TABLEAU_WORK_PER_ENTRY = 4, GLPK_LEAST_SIDE = 16 };
enum { DENSE_ROW_ENTRIES = 4, DENSE_LEAST_ENTRIES = 60, DENSE_ENTRIES_PER_WORK = 20 };
enum { RELAXATION_SWEEPS = 12 };

struct Lp {
    RowStore store;
    LpProgram program;
    LpEngine engine;
    Tableau tableau;
    LpBasis guessed_basis;
    ARRAY(__mpq_struct) confirmed_point;
    bool is_confirmed; /* the last answer is `confirmed_point`, not the tableau's */
};

Lp *lp_new(int variable_count) {
    Arena *arena = arena_new();
    Lp *self = ARENA_NEW(arena, Lp, 1);
    self->store.arena = arena;
    self->program.is_nonnegative =
        (LpFlags){ARENA_NEW(arena, bool, variable_count), variable_count, variable_count};
    self->tableau = (Tableau){.store = &self->store, .program = &self->program};
    return self;
}

void lp_delete(Lp *self) {
    if (!self)
        return;
    ARRAY_EACH (value, self->confirmed_point)
        mpq_clear(value);
    row_store_clear(&self->store);
    arena_delete(self->store.arena);
}

void lp_set_engine(Lp *self, LpEngine engine) {
    self->engine = engine;
}

int lp_add_variable(Lp *self, bool nonnegative) {
    ARRAY_PUSH(self->store.arena, &self->program.is_nonnegative, nonnegative);
    return self->program.is_nonnegative.count - 1;
}

void lp_add(Lp *self, Constraint constraint) {
    LpProgram *program = &self->program;
    assert(constraint.relation != RELATION_GREATER);
    assert(affine_dimension(constraint.form) <= program->is_nonnegative.count);
    if (constraint_is_true(constraint))
        return;
    self->tableau.is_infeasible |= !constraint.form.count;
    ARRAY_PUSH(self->store.arena, &program->rows, row_from_affine(&self->store, constraint.form));
    ARRAY_PUSH(self->store.arena, &program->is_equation, constraint.relation == RELATION_EQUAL);
    program->entry_count += constraint.form.count;
}

int64_t lp_entry_count(const Lp *self) {
    return self->program.entry_count;
}

static void keep_flags(Arena *arena, LpFlags *self, LpFlags flags) {
    self->count = 0;
    ARRAY_EXTEND(arena, self, flags);
}

static LpOutcome minimize_from_guess(Lp *self, Budget *budget) {
    Arena *arena = self->store.arena;
    while (self->confirmed_point.count < self->program.is_nonnegative.count) {
        ARRAY_PUSH(arena, &self->confirmed_point, (__mpq_struct){0});
        mpq_init(&ARRAY_LAST(self->confirmed_point));
    }
    Arena *scratch = arena_new();
    LpGuess guess = lp_guess(scratch, budget, &self->program, &self->guessed_basis);
    keep_flags(arena, &self->guessed_basis.variables, guess.basis.variables);
    keep_flags(arena, &self->guessed_basis.slacks, guess.basis.slacks);
    self->is_confirmed =
        lp_confirm(budget, &self->program, &guess, (mpq_t *)self->confirmed_point.items);
    arena_delete(scratch);
    if (self->is_confirmed) {
        self->tableau.is_infeasible = guess.outcome == LP_INFEASIBLE;
        return guess.outcome;
    }
    return tableau_minimize(&self->tableau, budget, &self->guessed_basis);
}

/* On such a program the tableau's numbers outgrow machine words within a few pivots. */
static bool is_dense(const LpProgram *program) {
    int64_t rows = program->rows.count;
    int64_t variables = program->is_nonnegative.count;
    return rows >= GLPK_LEAST_SIDE && variables >= GLPK_LEAST_SIDE &&
           2 * program->entry_count >= rows * variables;
}

static LpOutcome minimize(Lp *self, Budget *budget) {
    const LpProgram *program = &self->program;
    if (self->tableau.is_infeasible)
        return LP_INFEASIBLE;
    if (self->engine == LP_ENGINE_TABLEAU)
        return tableau_minimize(&self->tableau, budget, NULL);
    if (self->engine == LP_ENGINE_AUTOMATIC && !is_dense(program)) {
        Budget trial =
            budget_part(budget, TABLEAU_BASE_WORK + TABLEAU_WORK_PER_ENTRY * program->entry_count);
        LpOutcome outcome = tableau_minimize(&self->tableau, &trial, NULL);
        if (outcome != LP_GAVE_UP || budget_is_used_up(budget))
            return outcome;
        self->engine = LP_ENGINE_GLPK;
    }
    return minimize_from_guess(self, budget);
}

LpOutcome lp_minimize(Lp *self, Budget *budget, Affine objective) {
    assert(affine_dimension(objective) <= self->program.is_nonnegative.count);
    objective.constant = num_of(0);
    self->program.objective = row_from_affine(&self->store, objective);
    self->is_confirmed = false;
    self->store.nanoseconds += 1000;
    if (!row_store_pay(&self->store, budget))
        return LP_GAVE_UP;
    LpOutcome outcome = minimize(self, budget);
    row_store_pay(&self->store, budget);
    return outcome;
}

Num lp_value(const Lp *self, int variable) {
    if (!self->is_confirmed)
        return tableau_value(&self->tableau, variable);
    return variable < self->confirmed_point.count
               ? num_from_mpq(&self->confirmed_point.items[variable])
               : num_of(0);
}

Num lp_evaluate(const Lp *self, Affine form) {
    Num sum = form.constant;
    for (int i = 0; i < form.count; i++)
        sum = num_add(
            sum, num_multiply(form.items[i].coefficient, lp_value(self, form.items[i].variable)));
    return sum;
}

/* Moves the point along the form's normal, by a whole multiple, until the form is positive. */
static void step_inside(Affine form, Num *point) {
    Num norm = num_of(0);
    ARRAY_EACH (term, form)
        norm = num_add(norm, num_multiply(term->coefficient, term->coefficient));
    Num steps =
        num_subtract(num_of(1), num_ceiling(num_divide(affine_evaluate(form, point), norm)));
    ARRAY_EACH (term, form)
        point[term->variable] =
            num_add(point[term->variable], num_multiply(steps, term->coefficient));
}

/* Fewer inequalities than variables leave much room, and the relaxation method of Agmon and
 * Motzkin then finds a point in a few sweeps. */
static bool has_point_by_relaxation(Arena *arena, Constraints constraints, int variable_count) {
    ARRAY_EACH (constraint, constraints)
        if (constraint->relation == RELATION_EQUAL || constraints.count > variable_count)
            return false;
    Num *point = ARENA_NEW(arena, Num, variable_count);
    bool is_inside = false;
    for (int sweep = 0; sweep < RELAXATION_SWEEPS && !is_inside; sweep++) {
        is_inside = true;
        ARRAY_EACH (constraint, constraints) {
            if (!constraint_holds(*constraint, point)) {
                is_inside = false;
                step_inside(constraint->form, point);
            }
        }
    }
    return is_inside;
}

/* Dense constraints make the simplex method's numbers long, so two cheap tests go first.
 * SEARCH_GAVE_UP if they show nothing. */
static SearchOutcome settle_dense(Budget *budget, Constraints constraints, bool needs_point) {
    int64_t entry_count = 0;
    ARRAY_EACH (constraint, constraints)
        entry_count += constraint->form.count;
    if (entry_count <= DENSE_ROW_ENTRIES * (int64_t)constraints.count ||
        entry_count < DENSE_LEAST_ENTRIES ||
        !budget_spend(budget, entry_count / DENSE_ENTRIES_PER_WORK))
        return SEARCH_GAVE_UP;
    Arena *arena = arena_new();
    SearchOutcome outcome = SEARCH_GAVE_UP;
    if (!constraints_tidy(arena, constraints, DOMAIN_RATIONALS, &constraints))
        outcome = SEARCH_NONE;
    else if (!needs_point &&
             has_point_by_relaxation(arena, constraints, constraints_dimension(constraints)))
        outcome = SEARCH_FOUND;
    arena_delete(arena);
    return outcome;
}

/* Each strict form must reach a common margin, which is maximised up to 1. */
SearchOutcome lp_find_point(Budget *budget, Constraints constraints, Num *point, int dimension) {
    SearchOutcome settled = settle_dense(budget, constraints, dimension > 0);
    if (settled != SEARCH_GAVE_UP)
        return settled;
    int variable_count = constraints_dimension(constraints);
    Lp *self = lp_new(variable_count);
    Arena *arena = self->store.arena;
    Affine loss = {0};
    ARRAY_EACH (constraint, constraints) {
        if (constraint->relation != RELATION_GREATER) {
            lp_add(self, *constraint);
            continue;
        }
        if (!loss.count) {
            loss = affine_monomial(arena, num_of(-1), lp_add_variable(self, true));
            lp_add(self, (Constraint){affine_plus(loss, num_of(1)), RELATION_AT_LEAST});
        }
        lp_add(self, (Constraint){affine_add(arena, constraint->form, loss), RELATION_AT_LEAST});
    }
    LpOutcome outcome = lp_minimize(self, budget, loss);
    bool is_found = outcome == LP_OPTIMAL && (!loss.count || num_sign(lp_evaluate(self, loss)) < 0);
    for (int v = 0; is_found && v < dimension; v++)
        point[v] = v < variable_count ? lp_value(self, v) : num_of(0);
    lp_delete(self);
    return is_found ? SEARCH_FOUND : outcome == LP_GAVE_UP ? SEARCH_GAVE_UP : SEARCH_NONE;
}

/* Whether `conclusion` is a premise with a constant added. Both are normalised. */
static bool weakens_premise(Constraints premises, Constraint conclusion) {
    ARRAY_EACH (premise, premises) {
        if (!affine_same_direction(premise->form, conclusion.form))
            continue;
        int order = num_compare(conclusion.form.constant, premise->form.constant);
        if (order > 0 || (order == 0 && (conclusion.relation == RELATION_AT_LEAST ||
                                         premise->relation == RELATION_GREATER)))
            return true;
    }
    return false;
}

static bool implies_inequality(Arena *arena, Budget *budget, Domain domain, Constraints premises,
                               Constraint conclusion) {
    conclusion = constraint_normalize(arena, conclusion, domain);
    if (constraint_is_true(conclusion) || weakens_premise(premises, conclusion))
        return true;
    Constraints violation =
        constraints_with(arena, premises, constraint_negate(arena, conclusion, domain));
    return lp_find_point(budget, violation, NULL, 0) == SEARCH_NONE;
}

bool lp_implies(Budget *budget, Domain domain, Constraints premises, Constraint conclusion) {
    Arena *arena = arena_new();
    Constraints rounded = {0};
    ARRAY_EACH (premise, premises)
        ARRAY_PUSH(arena, &rounded, constraint_normalize(arena, *premise, domain));
    budget_spend(budget, 1 + premises.count / 16);
    bool holds = true;
    if (conclusion.relation == RELATION_EQUAL) {
        conclusion.relation = RELATION_AT_LEAST;
        Constraint opposite = {affine_negate(arena, conclusion.form), RELATION_AT_LEAST};
        holds = implies_inequality(arena, budget, domain, rounded, opposite);
    }
    holds = holds && implies_inequality(arena, budget, domain, rounded, conclusion);
    arena_delete(arena);
    return holds;
}
