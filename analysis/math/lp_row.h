/* Sparse vectors of integers, the rows of the exact LP code. Only a row's direction matters, so
 * each operation divides out the common factor. A row is in machine words while all of it fits. */
#ifndef DWINDLE_MATH_LP_ROW_H
#define DWINDLE_MATH_LP_ROW_H

#include "base/budget.h"
#include "math/affine.h"

typedef struct {
    int column;
    int64_t value; /* never 0; in a big row it is clamped, and keeps the sign */
} RowEntry;

/* Entries are ordered by column. All zeroes is the empty row. */
typedef struct {
    RowEntry *items;
    int count;
    int capacity;
    bool is_big;
    int big_capacity;
    mpz_t *big; /* the entries' values, if `is_big` */
} Row;

typedef ARRAY(Row) Rows;

/* Owns rows, and counts the work done on them. Start one with `RowStore store = {.arena = a};`. */
typedef struct {
    Arena *arena;
    Row scratch;
    struct BigBlock *big_blocks;
    int64_t nanoseconds; /* estimated from the operations, and not yet paid for */
} RowStore;

/* Frees what the arena does not. */
void row_store_clear(RowStore *self);
/* Charges the work counted so far; false once the budget is used up. */
bool row_store_pay(RowStore *self, Budget *budget);

/* The constant comes first. Variables and the slacks of constraints alternate after it, so that
 * more of either can be added. */
enum { CONSTANT_COLUMN = 0 };

static inline int column_of_variable(int variable) {
    return 2 * variable + 1;
}

static inline int column_of_slack(int constraint) {
    return 2 * constraint + 2;
}

static inline bool column_is_variable(int column) {
    return column & 1;
}

/* The number of the column's variable, or of its slack's constraint. */
static inline int column_owner(int column) {
    return (column - 1) / 2;
}

/* The position of the first entry that is not the constant. */
static inline int row_first_unknown(const Row *self) {
    return self->count > 0 && self->items[0].column == CONSTANT_COLUMN;
}

static inline int row_constant_sign(const Row *self) {
    return !row_first_unknown(self) ? 0 : self->items[0].value > 0 ? 1 : -1;
}

/* A positive multiple of `form`. */
Row row_from_affine(RowStore *store, Affine form);
void row_assign(RowStore *store, Row *self, const Row *other);
/* Adds an entry in a column that has none. */
void row_insert(RowStore *store, Row *self, int column, int64_t value);
/* Adds the entry at `position` of `source`, in a column after all others. */
void row_append(RowStore *store, Row *self, int column, const Row *source, int position);
void row_negate(Row *self);

/* The position of the column's entry, or -1. */
int row_find(const Row *self, int column);
void row_value(const Row *self, int position, mpz_ptr result);
/* Minus the constant over the entry at `position`: that unknown's value if all others are 0. */
Num row_solve(const Row *self, int position);
/* Compares |constant / entry| of two rows: -1, 0 or 1. */
int row_compare_ratios(const Row *a, int a_position, const Row *b, int b_position);

/* Cancels the entry at `position` against the entry of `pivot` in the same column:
 * self becomes a positive multiple of itself plus a multiple of `pivot`. */
void row_eliminate(RowStore *store, Row *self, int position, const Row *pivot, int pivot_position);

#endif
