#include "math/lp_row.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(long) == sizeof(int64_t), "GMP's long must hold a machine entry");

enum { SMALL_ENTRY_NANOSECONDS = 8, BIG_ENTRY_NANOSECONDS = 60, LIMB_PRODUCT_NANOSECONDS = 3 };

typedef struct BigBlock {
    struct BigBlock *next;
    mpz_t *values;
    int count;
} BigBlock;

void row_store_clear(RowStore *self) {
    for (BigBlock *block = self->big_blocks; block; block = block->next)
        for (int i = 0; i < block->count; i++)
            mpz_clear(block->values[i]);
    self->big_blocks = NULL;
}

bool row_store_pay(RowStore *self, Budget *budget) {
    int64_t work = self->nanoseconds / 1000;
    self->nanoseconds %= 1000;
    return budget_spend(budget, work);
}

static void reserve(RowStore *store, Row *self, int count) {
    if (count <= self->capacity)
        return;
    self->capacity = count + count / 2 + 2;
    RowEntry *items = ARENA_NEW(store->arena, RowEntry, self->capacity);
    if (self->count)
        memcpy(items, self->items, (size_t)self->count * sizeof *items);
    self->items = items;
}

/* Makes the row big, with room for `count` entries. */
static void reserve_big(RowStore *store, Row *self, int count) {
    reserve(store, self, count);
    if (count > self->big_capacity) {
        BigBlock *block = ARENA_NEW(store->arena, BigBlock, 1);
        *block = (BigBlock){store->big_blocks, ARENA_NEW(store->arena, mpz_t, self->capacity),
                            self->capacity};
        store->big_blocks = block;
        for (int i = 0; i < block->count; i++)
            mpz_init(block->values[i]);
        for (int i = 0; self->is_big && i < self->count; i++)
            mpz_swap(block->values[i], self->big[i]);
        self->big = block->values;
        self->big_capacity = block->count;
    }
    for (int i = 0; !self->is_big && i < self->count; i++)
        mpz_set_si(self->big[i], self->items[i].value);
    self->is_big = true;
}

static int64_t gcd(int64_t a, int64_t b) {
    while (b) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return llabs(a);
}

static void reduce_small(Row *self) {
    int64_t divisor = 0;
    for (int i = self->count - 1; i >= 0 && divisor != 1; i--)
        divisor = gcd(self->items[i].value, divisor);
    for (int i = 0; divisor > 1 && i < self->count; i++)
        self->items[i].value /= divisor;
}

/* Also sets the clamped values, and makes the row small if it fits. */
static void reduce_big(Row *self) {
    mpz_t divisor;
    mpz_init(divisor);
    for (int i = self->count - 1; i >= 0 && mpz_cmp_ui(divisor, 1); i--)
        if (!mpz_divisible_p(self->big[i], divisor))
            mpz_gcd(divisor, divisor, self->big[i]);
    self->is_big = false;
    for (int i = 0; i < self->count; i++) {
        if (mpz_cmp_ui(divisor, 1) > 0)
            mpz_divexact(self->big[i], self->big[i], divisor);
        bool fits = mpz_cmpabs_ui(self->big[i], INT64_MAX) <= 0;
        self->items[i].value = fits ? mpz_get_si(self->big[i]) : mpz_sgn(self->big[i]) * INT64_MAX;
        self->is_big |= !fits;
    }
    mpz_clear(divisor);
}

/* The entries of a form: its constant at -1, then its monomials. */
static Num form_value(Affine form, int index) {
    return index < 0 ? form.constant : form.items[index].coefficient;
}

static void fill_big(RowStore *store, Row *self, Affine form, int first) {
    reserve_big(store, self, self->count);
    mpq_t value;
    mpz_t scale;
    mpq_init(value);
    mpz_init_set_ui(scale, 1);
    for (int i = 0; i < self->count; i++) {
        num_to_mpq(value, form_value(form, first + i));
        mpz_lcm(scale, scale, mpq_denref(value));
    }
    for (int i = 0; i < self->count; i++) {
        num_to_mpq(value, form_value(form, first + i));
        mpz_divexact(self->big[i], scale, mpq_denref(value));
        mpz_mul(self->big[i], self->big[i], mpq_numref(value));
    }
    mpq_clear(value);
    mpz_clear(scale);
    reduce_big(self);
    store->nanoseconds += (int64_t)self->count * 2 * BIG_ENTRY_NANOSECONDS;
}

Row row_from_affine(RowStore *store, Affine form) {
    int first = num_is_zero(form.constant) ? 0 : -1;
    Row self = {.count = form.count - first, .capacity = form.count - first};
    self.items = ARENA_NEW(store->arena, RowEntry, self.count);
    bool is_small = true;
    for (int i = first; i < form.count; i++) {
        Num value = form_value(form, i);
        is_small &= !value.denominator_less_one;
        self.items[i - first] = (RowEntry){
            i < 0 ? CONSTANT_COLUMN : column_of_variable(form.items[i].variable), value.numerator};
    }
    if (is_small)
        reduce_small(&self);
    else
        fill_big(store, &self, form, first);
    store->nanoseconds += (int64_t)(self.count + 4) * SMALL_ENTRY_NANOSECONDS;
    return self;
}

void row_assign(RowStore *store, Row *self, const Row *other) {
    self->count = 0;
    self->is_big = false;
    if (other->is_big)
        reserve_big(store, self, other->count);
    else
        reserve(store, self, other->count);
    self->count = other->count;
    if (self->count)
        memcpy(self->items, other->items, (size_t)self->count * sizeof *self->items);
    for (int i = 0; self->is_big && i < self->count; i++)
        mpz_set(self->big[i], other->big[i]);
}

void row_insert(RowStore *store, Row *self, int column, int64_t value) {
    if (self->is_big)
        reserve_big(store, self, self->count + 1);
    else
        reserve(store, self, self->count + 1);
    int at = self->count++;
    for (; at > 0 && self->items[at - 1].column > column; at--) {
        self->items[at] = self->items[at - 1];
        if (self->is_big)
            mpz_swap(self->big[at], self->big[at - 1]);
    }
    self->items[at] = (RowEntry){column, value};
    if (self->is_big)
        mpz_set_si(self->big[at], value);
}

void row_append(RowStore *store, Row *self, int column, const Row *source, int position) {
    if (source->is_big)
        reserve_big(store, self, self->count + 1);
    row_insert(store, self, column, source->items[position].value);
    if (source->is_big)
        mpz_set(self->big[self->count - 1], source->big[position]);
}

void row_negate(Row *self) {
    for (int i = 0; i < self->count; i++) {
        self->items[i].value = -self->items[i].value;
        if (self->is_big)
            mpz_neg(self->big[i], self->big[i]);
    }
}

int row_find(const Row *self, int column) {
    int low = 0;
    int high = self->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (self->items[middle].column < column)
            low = middle + 1;
        else
            high = middle;
    }
    return low < self->count && self->items[low].column == column ? low : -1;
}

void row_value(const Row *self, int position, mpz_ptr result) {
    if (self->is_big)
        mpz_set(result, self->big[position]);
    else
        mpz_set_si(result, self->items[position].value);
}

Num row_solve(const Row *self, int position) {
    if (!row_constant_sign(self))
        return num_of(0);
    if (!self->is_big)
        return num_divide(num_of(-self->items[0].value), num_of(self->items[position].value));
    mpq_t value;
    mpq_init(value);
    mpz_neg(mpq_numref(value), self->big[0]);
    mpz_set(mpq_denref(value), self->big[position]);
    mpq_canonicalize(value);
    Num result = num_from_mpq(value);
    mpq_clear(value);
    return result;
}

static void multiply_entry(mpz_ptr result, mpz_srcptr factor, const Row *row, int position) {
    if (row->is_big)
        mpz_mul(result, factor, row->big[position]);
    else
        mpz_mul_si(result, factor, row->items[position].value);
}

int row_compare_ratios(const Row *a, int a_position, const Row *b, int b_position) {
    if (!row_constant_sign(a) || !row_constant_sign(b))
        return abs(row_constant_sign(a)) - abs(row_constant_sign(b));
    if (!a->is_big && !b->is_big) {
        __int128 left = (__int128)llabs(a->items[0].value) * llabs(b->items[b_position].value);
        __int128 right = (__int128)llabs(b->items[0].value) * llabs(a->items[a_position].value);
        return (left > right) - (left < right);
    }
    mpz_t left;
    mpz_t right;
    mpz_inits(left, right, NULL);
    row_value(a, 0, left);
    multiply_entry(left, left, b, b_position);
    row_value(b, 0, right);
    multiply_entry(right, right, a, a_position);
    int order = mpz_cmpabs(left, right);
    mpz_clears(left, right, NULL);
    return (order > 0) - (order < 0);
}

static int column_at(const Row *self, int position) {
    return position < self->count ? self->items[position].column : INT_MAX;
}

/* result = p * a + q * b; false on overflow. */
static bool combine_small(Row *result, int64_t p, const Row *a, int64_t q, const Row *b) {
    int count = 0;
    for (int i = 0, j = 0; i < a->count || j < b->count;) {
        int left = column_at(a, i);
        int right = column_at(b, j);
        __int128 sum = 0;
        if (left <= right)
            sum = (__int128)p * a->items[i++].value;
        if (right <= left)
            sum += (__int128)q * b->items[j++].value;
        if (sum > INT64_MAX || sum < -INT64_MAX)
            return false;
        result->items[count] = (RowEntry){left < right ? left : right, (int64_t)sum};
        count += sum != 0;
    }
    result->count = count;
    reduce_small(result);
    return true;
}

static void combine_big(Row *result, mpz_srcptr p, const Row *a, mpz_srcptr q, const Row *b) {
    mpz_t term;
    mpz_init(term);
    for (int i = 0, j = 0; i < a->count || j < b->count;) {
        int left = column_at(a, i);
        int right = column_at(b, j);
        mpz_ptr sum = result->big[result->count];
        if (left <= right)
            multiply_entry(sum, p, a, i++);
        if (right <= left)
            multiply_entry(left == right ? term : sum, q, b, j++);
        if (left == right)
            mpz_add(sum, sum, term);
        result->items[result->count].column = left < right ? left : right;
        result->count += mpz_sgn(sum) != 0;
    }
    mpz_clear(term);
    reduce_big(result);
}

static void eliminate_big(RowStore *store, const Row *self, int position, const Row *pivot,
                          int pivot_position) {
    mpz_t p;
    mpz_t q;
    mpz_t divisor;
    mpz_inits(p, q, divisor, NULL);
    row_value(pivot, pivot_position, p);
    row_value(self, position, q);
    mpz_gcd(divisor, p, q);
    mpz_divexact(p, p, divisor);
    mpz_divexact(q, q, divisor);
    mpz_neg(mpz_sgn(p) < 0 ? p : q, mpz_sgn(p) < 0 ? p : q);
    int count = self->count + pivot->count;
    reserve_big(store, &store->scratch, count);
    combine_big(&store->scratch, p, self, q, pivot);
    int64_t limbs = (int64_t)(mpz_size(p) + mpz_size(divisor));
    store->nanoseconds +=
        count * (BIG_ENTRY_NANOSECONDS + LIMB_PRODUCT_NANOSECONDS * limbs * limbs);
    mpz_clears(p, q, divisor, NULL);
}

void row_eliminate(RowStore *store, Row *self, int position, const Row *pivot, int pivot_position) {
    Row *sum = &store->scratch;
    sum->count = 0;
    sum->is_big = false;
    reserve(store, sum, self->count + pivot->count);
    store->nanoseconds += (int64_t)(self->count + pivot->count + 4) * SMALL_ENTRY_NANOSECONDS;
    int64_t p = pivot->items[pivot_position].value;
    int64_t q = self->items[position].value;
    int64_t divisor = p > 0 ? gcd(p, q) : -gcd(p, q);
    if (self->is_big || pivot->is_big ||
        !combine_small(sum, p / divisor, self, -q / divisor, pivot))
        eliminate_big(store, self, position, pivot, pivot_position);
    row_assign(store, self, sum);
}
