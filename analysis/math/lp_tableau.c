/* Both phases are one procedure, which raises a row while every satisfied row stays satisfied.
 * The first phase raises each violated row to 0, and the second raises the gain without limit.
 * The entering column has the largest entry. After a run of pivots that gain nothing, Bland's rule
 * takes over until one does, so the method cannot cycle. */
#include "math/lp_tableau.h"

#include <stdlib.h>

enum { STALLED_PIVOTS_BEFORE_BLAND = 24, ROW_VISIT_NANOSECONDS = 10, NO_ROW = -1 };

static bool is_free(const Tableau *self, int column) {
    return column_is_variable(column) && !self->program->is_nonnegative.items[column_owner(column)];
}

static void pivot(Tableau *self, int leaving, int position) {
    Row *row = &self->rows.items[leaving];
    int column = row->items[position].column;
    if (row->items[position].value > 0)
        row_negate(row);
    for (int i = 0; i <= self->rows.count; i++) {
        Row *other = i < self->rows.count ? &self->rows.items[i] : &self->gain;
        int found = i == leaving ? -1 : row_find(other, column);
        if (found >= 0)
            row_eliminate(self->store, other, found, row, position);
    }
    self->store->nanoseconds += (int64_t)self->rows.count * ROW_VISIT_NANOSECONDS;
    if (column_is_variable(self->basic.items[leaving]))
        self->row_of.items[column_owner(self->basic.items[leaving])] = NO_ROW;
    if (column_is_variable(column))
        self->row_of.items[column_owner(column)] = leaving;
    self->basic.items[leaving] = column;
}

/* Rewrites `row`, a copy of `original`, over the columns that are not basic. */
static void substitute_basic(Tableau *self, Row *row, const Row *original) {
    for (int i = row_first_unknown(original); i < original->count; i++) {
        int column = original->items[i].column;
        int defining = self->row_of.items[column_owner(column)];
        if (defining != NO_ROW) {
            const Row *definition = &self->rows.items[defining];
            row_eliminate(self->store, row, row_find(row, column), definition,
                          row_find(definition, column));
        }
    }
}

/* Solves an equation for a free column if it has one, with a small entry, and late: the variables
 * that were added last tend to occur in the fewest rows. */
static int choose_subject(const Tableau *self, const Row *row) {
    int best = row->count - 1;
    for (int i = best - 1; i >= row_first_unknown(row); i--) {
        int freer = is_free(self, row->items[i].column) - is_free(self, row->items[best].column);
        if (freer > 0 || (!freer && llabs(row->items[i].value) < llabs(row->items[best].value)))
            best = i;
    }
    return best;
}

static void load_row(Tableau *self, int number) {
    const Row *original = &self->program->rows.items[number];
    bool is_equation = self->program->is_equation.items[number];
    Row row = {0};
    row_assign(self->store, &row, original);
    substitute_basic(self, &row, original);
    if (row.count == row_first_unknown(&row)) {
        self->is_infeasible |= is_equation ? row.count > 0 : row_constant_sign(&row) < 0;
        return;
    }
    if (!is_equation)
        row_insert(self->store, &row, column_of_slack(number), -1);
    ARRAY_PUSH(self->store->arena, &self->rows, row);
    ARRAY_PUSH(self->store->arena, &self->basic, column_of_slack(number));
    if (is_equation)
        pivot(self, self->rows.count - 1, choose_subject(self, &row));
}

static bool load(Tableau *self, Budget *budget) {
    while (self->row_of.count < self->program->is_nonnegative.count)
        ARRAY_PUSH(self->store->arena, &self->row_of, NO_ROW);
    while (self->loaded < self->program->rows.count && !self->is_infeasible) {
        if (!row_store_pay(self->store, budget))
            return false;
        load_row(self, self->loaded++);
    }
    return true;
}

static bool basis_has(const LpBasis *basis, int column) {
    LpFlags flags = column_is_variable(column) ? basis->variables : basis->slacks;
    return column_owner(column) < flags.count && flags.items[column_owner(column)];
}

static bool move_to_basis(Tableau *self, Budget *budget, const LpBasis *basis) {
    for (int i = 0; i < self->rows.count; i++) {
        const Row *row = &self->rows.items[i];
        for (int k = row_first_unknown(row);
             k < row->count && !basis_has(basis, self->basic.items[i]); k++)
            if (basis_has(basis, row->items[k].column))
                pivot(self, i, k);
        if (!row_store_pay(self->store, budget))
            return false;
    }
    return true;
}

/* The position of a column that raises `row`, or -1. A free column goes first, which cannot
 * cycle as it never leaves again. A basic column's entry is negative, so it is never chosen. */
static int choose_entering(const Tableau *self, const Row *row, bool use_bland) {
    int best = -1;
    bool best_is_free = false;
    for (int i = row_first_unknown(row); i < row->count; i++) {
        RowEntry entry = row->items[i];
        if (is_free(self, entry.column)) {
            if (!best_is_free || llabs(entry.value) < llabs(row->items[best].value))
                best = i;
            best_is_free = true;
        } else if (!best_is_free && entry.value > 0 &&
                   (best < 0 || (!use_bland && entry.value > row->items[best].value))) {
            best = i;
        }
    }
    return best;
}

typedef struct {
    int row;
    int position;
} Leaving;

/* The row that first reaches 0 as the column moves in the direction of the entry's sign.
 * `best` is the violated row that is being raised, if any; it wins a tie. */
static Leaving choose_leaving(const Tableau *self, RowEntry entering, Leaving best,
                              bool use_bland) {
    int raised = best.row;
    for (int i = 0; i < self->rows.count; i++) {
        const Row *row = &self->rows.items[i];
        if (row_constant_sign(row) < 0 || is_free(self, self->basic.items[i]))
            continue;
        int position = row_find(row, entering.column);
        if (position < 0 || (row->items[position].value > 0) == (entering.value > 0))
            continue;
        const Row *rival = best.row == NO_ROW ? NULL : &self->rows.items[best.row];
        int order = rival ? row_compare_ratios(row, position, rival, best.position) : -1;
        if (!order && best.row != raised)
            order = use_bland ? self->basic.items[i] - self->basic.items[best.row]
                              : row->count - rival->count;
        if (order < 0)
            best = (Leaving){i, position};
    }
    self->store->nanoseconds += (int64_t)self->rows.count * ROW_VISIT_NANOSECONDS;
    return best;
}

static bool is_violated(const Tableau *self, int row) {
    return row_constant_sign(&self->rows.items[row]) < 0 && !is_free(self, self->basic.items[row]);
}

/* Raises a violated row to 0, or for NO_ROW the gain as far as it goes. */
static LpOutcome raise_row(Tableau *self, Budget *budget, int raised) {
    const Row *row = raised == NO_ROW ? &self->gain : &self->rows.items[raised];
    for (int stalled = 0; raised == NO_ROW || is_violated(self, raised);) {
        bool use_bland = stalled >= STALLED_PIVOTS_BEFORE_BLAND;
        int entering = choose_entering(self, row, use_bland);
        if (entering < 0)
            return raised == NO_ROW ? LP_OPTIMAL : LP_INFEASIBLE;
        Leaving leaving =
            choose_leaving(self, row->items[entering], (Leaving){raised, entering}, use_bland);
        if (leaving.row == NO_ROW)
            return LP_UNBOUNDED;
        if (!row_store_pay(self->store, budget))
            return LP_GAVE_UP;
        stalled = row_constant_sign(&self->rows.items[leaving.row]) ? 0 : stalled + 1;
        pivot(self, leaving.row, leaving.position);
    }
    return LP_OPTIMAL;
}

LpOutcome tableau_minimize(Tableau *self, Budget *budget, const LpBasis *start) {
    self->gain.count = 0;
    if (!load(self, budget) || (start && !move_to_basis(self, budget, start)))
        return LP_GAVE_UP;
    for (int i = 0; i < self->rows.count && !self->is_infeasible; i++) {
        LpOutcome outcome = raise_row(self, budget, i);
        if (outcome == LP_GAVE_UP)
            return outcome;
        self->is_infeasible = outcome == LP_INFEASIBLE;
    }
    if (self->is_infeasible)
        return LP_INFEASIBLE;
    row_assign(self->store, &self->gain, &self->program->objective);
    row_negate(&self->gain);
    substitute_basic(self, &self->gain, &self->program->objective);
    return raise_row(self, budget, NO_ROW);
}

Num tableau_value(const Tableau *self, int variable) {
    if (variable >= self->row_of.count || self->row_of.items[variable] == NO_ROW)
        return num_of(0);
    const Row *row = &self->rows.items[self->row_of.items[variable]];
    return row_solve(row, row_find(row, column_of_variable(variable)));
}
