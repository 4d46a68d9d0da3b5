/* To keep the rows sparse, each pivot is in a shortest row, and in its rarest column. */
#include "math/lp_equations.h"

enum { RATIONAL_NANOSECONDS = 120, LIMB_NANOSECONDS = 100 };

void row_evaluate(RowStore *store, const Row *self, const mpq_t *values, mpq_ptr result) {
    mpq_t term;
    mpq_init(term);
    mpq_set_ui(result, 0, 1);
    if (row_first_unknown(self))
        row_value(self, 0, mpq_numref(result));
    for (int i = row_first_unknown(self); i < self->count; i++) {
        mpq_srcptr value = values[column_owner(self->items[i].column)];
        if (!mpq_sgn(value))
            continue;
        row_value(self, i, mpq_numref(term));
        mpz_set_ui(mpq_denref(term), 1);
        mpq_mul(term, term, value);
        mpq_add(result, result, term);
        store->nanoseconds +=
            RATIONAL_NANOSECONDS + LIMB_NANOSECONDS * (int64_t)mpz_size(mpq_denref(result));
    }
    mpq_clear(term);
}

typedef struct {
    int row;
    int position;
} Pivot;

typedef struct {
    RowStore *store;
    Rows rows;
    bool *is_done; /* for each row */
    /* These lists are only added to, so an entry may be out of date. */
    Ints *rows_with;      /* for each variable */
    Ints *rows_of_length; /* for each number of unknowns */
    int shortest;
    ARRAY(Pivot) pivots;
} Elimination;

static int unknown_count(const Row *row) {
    return row->count - row_first_unknown(row);
}

static void enqueue(Elimination *self, int row) {
    int length = unknown_count(&self->rows.items[row]);
    ARRAY_PUSH(self->store->arena, &self->rows_of_length[length], row);
    if (length < self->shortest)
        self->shortest = length;
}

/* A shortest row that is not done, or -1. */
static int dequeue(Elimination *self, int longest) {
    for (; self->shortest <= longest; self->shortest++) {
        Ints *queue = &self->rows_of_length[self->shortest];
        while (queue->count) {
            int row = queue->items[--queue->count];
            if (!self->is_done[row] && unknown_count(&self->rows.items[row]) == self->shortest)
                return row;
        }
    }
    return -1;
}

static Ints *rows_with(const Elimination *self, const Row *row, int position) {
    return &self->rows_with[column_owner(row->items[position].column)];
}

static bool eliminate_with(Elimination *self, Budget *budget, int number) {
    const Row *pivot = &self->rows.items[number];
    int position = row_first_unknown(pivot);
    for (int i = position + 1; i < pivot->count; i++)
        if (rows_with(self, pivot, i)->count < rows_with(self, pivot, position)->count)
            position = i;
    ARRAY_PUSH(self->store->arena, &self->pivots, (Pivot){number, position});
    ARRAY_EACH (other, *rows_with(self, pivot, position)) {
        Row *row = &self->rows.items[*other];
        int found = self->is_done[*other] ? -1 : row_find(row, pivot->items[position].column);
        if (found < 0)
            continue;
        for (int i = row_first_unknown(pivot); i < pivot->count; i++)
            if (row_find(row, pivot->items[i].column) < 0)
                ARRAY_PUSH(self->store->arena, rows_with(self, pivot, i), *other);
        row_eliminate(self->store, row, found, pivot, position);
        enqueue(self, *other);
        if (!row_store_pay(self->store, budget))
            return false;
    }
    return true;
}

static void substitute_back(const Elimination *self, mpq_t *values) {
    mpq_t rest;
    mpq_t coefficient;
    mpq_inits(rest, coefficient, NULL);
    for (int k = self->pivots.count - 1; k >= 0; k--) {
        Pivot pivot = self->pivots.items[k];
        const Row *row = &self->rows.items[pivot.row];
        row_evaluate(self->store, row, (const mpq_t *)values, rest);
        row_value(row, pivot.position, mpq_numref(coefficient));
        mpq_neg(rest, rest);
        mpq_div(values[column_owner(row->items[pivot.position].column)], rest, coefficient);
    }
    mpq_clears(rest, coefficient, NULL);
}

SearchOutcome equations_solve(RowStore *store, Budget *budget, Rows equations, mpq_t *values,
                              int variable_count) {
    Arena *arena = store->arena;
    Elimination self = {.store = store,
                        .rows = equations,
                        .is_done = ARENA_NEW(arena, bool, equations.count),
                        .rows_with = ARENA_NEW(arena, Ints, variable_count),
                        .rows_of_length = ARENA_NEW(arena, Ints, variable_count + 1)};
    for (int number = 0; number < equations.count; number++) {
        const Row *row = &equations.items[number];
        for (int i = row_first_unknown(row); i < row->count; i++)
            ARRAY_PUSH(arena, rows_with(&self, row, i), number);
        enqueue(&self, number);
    }
    for (int number; (number = dequeue(&self, variable_count)) >= 0;) {
        const Row *row = &equations.items[number];
        self.is_done[number] = true;
        if (!unknown_count(row) && row->count)
            return SEARCH_NONE;
        if (row->count && !eliminate_with(&self, budget, number))
            return SEARCH_GAVE_UP;
    }
    substitute_back(&self, values);
    return SEARCH_FOUND;
}
