/* The program is: minimise c.x subject to a_i.x + b_i >= 0 (or = 0), and x_v >= 0 for some v.
 * Take multipliers y_i, not negative on inequalities, and put r = c - sum y_i a_i. If r_v = 0 for
 * each free v and r_v >= 0 for the others, then every solution has
 *
 *     c.x = r.x + sum y_i a_i.x >= -sum y_i b_i.
 *
 * A solution that attains this bound is optimal. With c = 0, a positive bound shows that there is
 * no solution. The guessed basis only says which equations determine x and y; what comes out is
 * checked against the whole program. Most basic values of a Farkas system are 0, so the equations
 * are first solved for those alone that seem not to be. */
#include "math/lp_confirm.h"

#include "math/lp_equations.h"

typedef struct {
    RowStore store;
    Budget *budget;
    const LpProgram *program;
    const LpGuess *guess;
    bool trusts_zeroes;
} Confirmation;

static void set_to_zero(mpq_t *values, int count) {
    for (int i = 0; i < count; i++)
        mpq_set_ui(values[i], 0, 1);
}

static bool is_solution(Confirmation *self, const mpq_t *point) {
    const LpProgram *program = self->program;
    bool holds = true;
    for (int v = 0; holds && v < program->is_nonnegative.count; v++)
        holds = !program->is_nonnegative.items[v] || mpq_sgn(point[v]) >= 0;
    mpq_t value;
    mpq_init(value);
    for (int i = 0; holds && i < program->rows.count; i++) {
        row_evaluate(&self->store, &program->rows.items[i], point, value);
        holds = program->is_equation.items[i] ? mpq_sgn(value) == 0 : mpq_sgn(value) >= 0;
    }
    mpq_clear(value);
    return holds;
}

/* Solves the rows whose slack is not basic for the basic variables. */
static bool find_solution(Confirmation *self, mpq_t *point) {
    const LpGuess *guess = self->guess;
    const bool *is_unknown = self->trusts_zeroes ? guess->is_nonzero : guess->basis.variables.items;
    Rows equations = {0};
    for (int i = 0; i < self->program->rows.count; i++) {
        const Row *row = &self->program->rows.items[i];
        Row equation = {0};
        for (int k = 0; k < row->count && !guess->basis.slacks.items[i]; k++) {
            int column = row->items[k].column;
            if (column == CONSTANT_COLUMN || is_unknown[column_owner(column)])
                row_append(&self->store, &equation, column, row, k);
        }
        if (equation.count)
            ARRAY_PUSH(self->store.arena, &equations, equation);
    }
    int count = self->program->is_nonnegative.count;
    set_to_zero(point, count);
    return equations_solve(&self->store, self->budget, equations, point, count) == SEARCH_FOUND &&
           is_solution(self, (const mpq_t *)point);
}

/* Rows over the multipliers that are in use. */
typedef struct {
    Row *excess;  /* for each variable v: -r_v */
    Row constant; /* sum y_i b_i */
} Transpose;

static Transpose transpose(Confirmation *self, const Row *objective) {
    const LpProgram *program = self->program;
    const LpGuess *guess = self->guess;
    RowStore *store = &self->store;
    Transpose result = {.excess = ARENA_NEW(store->arena, Row, program->is_nonnegative.count)};
    for (int k = 0; k < objective->count; k++) {
        Row *excess = &result.excess[column_owner(objective->items[k].column)];
        row_append(store, excess, CONSTANT_COLUMN, objective, k);
        row_negate(excess);
    }
    for (int i = 0; i < program->rows.count; i++) {
        bool is_used = guess->basis.slacks.items[i] ? guess->stuck_column == column_of_slack(i)
                                                    : guess->is_needed[i] || !self->trusts_zeroes;
        const Row *row = &program->rows.items[i];
        for (int k = 0; is_used && k < row->count; k++) {
            int column = row->items[k].column;
            Row *target =
                column == CONSTANT_COLUMN ? &result.constant : &result.excess[column_owner(column)];
            row_append(store, target, column_of_variable(i), row, k);
        }
    }
    return result;
}

/* r_v = 0 for each basic variable. For infeasibility, the stuck one is let off, and the bound
 * is required to be 1 instead. */
static Rows multiplier_equations(Confirmation *self, const Transpose *rows) {
    const LpGuess *guess = self->guess;
    Rows equations = {0};
    for (int v = 0; v < guess->basis.variables.count; v++) {
        if (!guess->basis.variables.items[v] || guess->stuck_column == column_of_variable(v))
            continue;
        ARRAY_PUSH(self->store.arena, &equations, (Row){0});
        row_assign(&self->store, &ARRAY_LAST(equations), &rows->excess[v]);
    }
    if (guess->outcome == LP_INFEASIBLE) {
        ARRAY_PUSH(self->store.arena, &equations, (Row){0});
        row_assign(&self->store, &ARRAY_LAST(equations), &rows->constant);
        row_insert(&self->store, &ARRAY_LAST(equations), CONSTANT_COLUMN, 1);
    }
    return equations;
}

static bool are_multipliers(Confirmation *self, const Transpose *rows, const mpq_t *multipliers) {
    const LpProgram *program = self->program;
    bool holds = true;
    for (int i = 0; holds && i < program->rows.count; i++)
        holds = program->is_equation.items[i] || mpq_sgn(multipliers[i]) >= 0;
    mpq_t excess;
    mpq_init(excess);
    for (int v = 0; holds && v < program->is_nonnegative.count; v++) {
        row_evaluate(&self->store, &rows->excess[v], multipliers, excess);
        holds = program->is_nonnegative.items[v] ? mpq_sgn(excess) <= 0 : mpq_sgn(excess) == 0;
    }
    mpq_clear(excess);
    return holds;
}

/* On success, no solution takes `objective` below `bound`. */
static bool find_bound(Confirmation *self, const Row *objective, mpq_ptr bound) {
    int count = self->program->rows.count;
    mpq_t *multipliers = ARENA_NEW(self->store.arena, mpq_t, count);
    for (int i = 0; i < count; i++)
        mpq_init(multipliers[i]);
    Transpose rows = transpose(self, objective);
    bool is_found = equations_solve(&self->store, self->budget, multiplier_equations(self, &rows),
                                    multipliers, count) == SEARCH_FOUND &&
                    are_multipliers(self, &rows, (const mpq_t *)multipliers);
    row_evaluate(&self->store, &rows.constant, (const mpq_t *)multipliers, bound);
    mpq_neg(bound, bound);
    for (int i = 0; i < count; i++)
        mpq_clear(multipliers[i]);
    return is_found;
}

static bool confirm(Confirmation *self, mpq_t *point) {
    const Row *objective = &self->program->objective;
    mpq_t bound;
    mpq_t value;
    mpq_inits(bound, value, NULL);
    bool holds = false;
    if (self->guess->outcome == LP_INFEASIBLE) {
        holds = find_bound(self, &(Row){0}, bound) && mpq_sgn(bound) > 0;
    } else if (find_solution(self, point)) {
        row_evaluate(&self->store, objective, (const mpq_t *)point, value);
        holds =
            !objective->count || (find_bound(self, objective, bound) && mpq_equal(bound, value));
    }
    mpq_clears(bound, value, NULL);
    return holds;
}

bool lp_confirm(Budget *budget, const LpProgram *program, const LpGuess *guess, mpq_t *point) {
    if (guess->outcome != LP_OPTIMAL && guess->outcome != LP_INFEASIBLE)
        return false;
    bool holds = false;
    for (int attempt = 0; attempt < 2 && !holds; attempt++) {
        Confirmation self = {{.arena = arena_new()}, budget, program, guess, attempt == 0};
        holds = confirm(&self, point);
        row_store_pay(&self.store, budget);
        row_store_clear(&self.store);
        arena_delete(self.store.arena);
    }
    return holds;
}
