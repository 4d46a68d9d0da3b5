/* Operations on bits, for integers in two's complement of any width.
 *
 * Everything rests on `&`, since  a | b = a + b - (a & b)  and  a ^ b = a + b - 2 (a & b).
 * With a constant operand it is exact: the bits low..high-1 of a are
 * a mod 2^high - a mod 2^low, and a & m = a - (a & ~m). Otherwise lemmas bound it. */
#include "c/abstract/lowerer.h"

enum { MOST_RUNS_IN_MASK = 4 };

static const Term *low_bits(Arena *arena, Value a, int count) {
    Num modulus = num_power_of_two(count);
    if (value_is_natural(a) && num_less(a.high, modulus))
        return a.term;
    return count ? term_modulo(arena, a.term, modulus) : term_integer(arena, 0);
}

/* a & mask, or NULL if that would take too many terms. */
static const Term *masked(Arena *arena, Value a, Num mask) {
    if (num_sign(mask) < 0) {
        const Term *rest = masked(arena, a, num_subtract(num_of(-1), mask));
        return rest ? term_subtract(arena, a.term, rest) : NULL;
    }
    const Term *sum = term_integer(arena, 0);
    bool is_in_run = false;
    for (int bit = 0, runs = 0; is_in_run || !num_is_zero(mask); bit++) {
        Num half = num_divide(mask, num_of(2));
        bool is_set = !num_is_integer(half);
        if (is_set && !is_in_run && ++runs > MOST_RUNS_IN_MASK && !value_is_constant(a))
            return NULL;
        if (is_set != is_in_run)
            sum = (is_set ? term_subtract : term_add)(arena, sum, low_bits(arena, a, bit));
        is_in_run = is_set;
        mask = num_floor(half);
    }
    return sum;
}

/* The y for which the sum is y - `low`, where `low` is x mod m, and y is x or x mod a multiple of
 * m; or NULL. */
static const Term *rounded_down_by(Arena *arena, const Term *sum, const Term *low) {
    const Term *x = low->items[0];
    const Term *y = x;
    for (int i = 0; i < sum->count; i++) {
        const Term *part = sum->items[i];
        if (part->kind == TERM_MODULO && term_same(part->items[0], x) &&
            num_is_integer(num_divide(part->items[1]->value, low->items[1]->value)))
            y = part;
    }
    return term_same(sum, term_add(arena, term_negate(arena, low), y)) ? y : NULL;
}

/* For a multiple k of m,  y - y mod m = k  says  k <= y < k + m. */
const Term *bits_high_part_is(Arena *arena, Value a, Num k) {
    for (int i = 0; a.term->kind == TERM_SUM && i < a.term->count; i++) {
        const Term *part = a.term->items[i];
        const Term *low = part->kind == TERM_PRODUCT ? part->items[1] : NULL;
        const Term *y =
            low && low->kind == TERM_MODULO ? rounded_down_by(arena, a.term, low) : NULL;
        if (!y || !num_is_integer(num_divide(k, low->items[1]->value)))
            continue;
        Num end = num_add(k, low->items[1]->value);
        return term_and(
            arena,
            a.is_bounded && !num_less(a.low, k) ? term_truth(true)
                                                : term_at_most(arena, term_constant(arena, k), y),
            a.is_bounded && num_less(a.high, end) ? term_truth(true)
                                                  : term_less(arena, y, term_constant(arena, end)));
    }
    return NULL;
}

static const Term *is_negative(Arena *arena, Value value) {
    return value_is_natural(value) ? term_truth(false)
                                   : term_less(arena, value.term, term_integer(arena, 0));
}

static const Term *is_exactly(Arena *arena, Value value, int constant) {
    if (constant < 0 && value_is_natural(value))
        return term_truth(false);
    return term_equal(arena, value.term, term_integer(arena, constant));
}

/* Of r = a & b, for the side of a: clearing bits of a natural number keeps it natural and makes it
 * no larger; the same holds for a negative one if the sign stays. */
static const Term *and_lemma(Arena *arena, Value a, Value b, const Term *r) {
    const Term *no_larger = term_at_most(arena, r, a.term);
    const Term *natural =
        term_and(arena, term_at_most(arena, term_integer(arena, 0), r), no_larger);
    const Term *negative = term_implies(arena, is_negative(arena, b), no_larger);
    return term_or(arena, term_and(arena, term_not(arena, is_negative(arena, a)), natural),
                   term_and(arena, is_negative(arena, a), negative));
}

static const Term *approximate_and(Lowerer *self, Value a, Value b) {
    Arena *arena = self->arena;
    const Term *r = term_input(arena, self->body.pending.inputs.count);
    const Term *either = term_subtract(arena, term_add(arena, a.term, b.term), r);
    const Term *has_sign = term_or(arena, is_negative(arena, a), is_negative(arena, b));
    Terms lemmas = {0};
    ARRAY_PUSH(arena, &lemmas, and_lemma(arena, a, b, r));
    ARRAY_PUSH(arena, &lemmas, and_lemma(arena, b, a, r));
    ARRAY_PUSH(arena, &lemmas,
               term_implies(arena, has_sign, term_less(arena, either, term_integer(arena, 0))));
    ARRAY_PUSH(arena, &lemmas, scalar_invariant(arena, a.type, either));
    ARRAY_PUSH(arena, &lemmas, scalar_invariant(arena, a.type, r));

    const Term *gives_a = term_or(arena, is_exactly(arena, a, 0), is_exactly(arena, b, -1));
    const Term *gives_b = term_or(arena, is_exactly(arena, b, 0), is_exactly(arena, a, -1));
    return edge_input(self, (Input){.kind = INPUT_APPROXIMATE,
                                    .type = a.type,
                                    .reason = reason_new(arena, REASON_BIT_OPERATION, NULL),
                                    .constraint = term_all(arena, lemmas),
                                    .value = term_if(arena, gives_a, a.term, b.term),
                                    .exact_when = term_or(arena, gives_a, gives_b),
                                    .operation = "&",
                                    .left = a.term,
                                    .right = b.term});
}

static bool is_bit(Value value) {
    return value_is_natural(value) && !num_less(num_of(1), value.high);
}

static Value combine_truths(Lowerer *self, ExprKind operation, Value a, Value b) {
    Arena *arena = self->arena;
    const Term *both = term_and(arena, value_truth(self, a), value_truth(self, b));
    const Term *either = term_or(arena, value_truth(self, a), value_truth(self, b));
    const Term *formula = operation == EXPR_BIT_AND ? both
                          : operation == EXPR_BIT_OR
                              ? either
                              : term_and(arena, either, term_not(arena, both));
    return value_convert(self, value_from_formula(self, formula), a.type);
}

Value bits_combine(Lowerer *self, ExprKind operation, Value a, Value b) {
    Arena *arena = self->arena;
    if (is_bit(a) && is_bit(b))
        return combine_truths(self, operation, a, b);
    a.term = value_number(self, a);
    b.term = value_number(self, b);
    const Term *both = term_same(a.term, b.term) ? a.term
                       : value_is_constant(b)    ? masked(arena, a, b.low)
                       : value_is_constant(a)    ? masked(arena, b, a.low)
                                                 : NULL;
    if (!both)
        both = approximate_and(self, a, b);
    if (operation == EXPR_BIT_AND) {
        if (!value_is_natural(a) && !value_is_natural(b))
            return value_of(both, a.type);
        Num high = !value_is_natural(b)   ? a.high
                   : !value_is_natural(a) ? b.high
                                          : num_min(a.high, b.high);
        return value_between(both, a.type, num_of(0), high);
    }
    const Term *common = term_scale(arena, num_of(operation == EXPR_BIT_OR ? 1 : 2), both);
    const Term *result = term_subtract(arena, term_add(arena, a.term, b.term), common);
    if (!value_is_natural(a) || !value_is_natural(b))
        return value_of(result, a.type);
    Num all_ones = num_subtract(num_power_of_two(num_bits(num_max(a.high, b.high))), num_of(1));
    return value_between(result, a.type, num_of(0), all_ones);
}

/* Of r = a >> n for 0 <= n < bits: r lies between a and 0, or -1, and n >= 1 at least halves it. */
static const Term *right_shift_lemma(Arena *arena, Value a, const Term *moves, const Term *r) {
    const Term *zero = term_integer(arena, 0);
    const Term *twice = term_scale(arena, num_of(2), r);
    const Term *natural =
        term_and(arena, term_at_most(arena, zero, r), term_at_most(arena, twice, a.term));
    const Term *negative =
        term_and(arena, term_less(arena, r, zero),
                 term_at_most(arena, a.term, term_add(arena, twice, term_integer(arena, 1))));
    const Term *sign = is_negative(arena, a);
    const Term *halved = term_or(arena, term_and(arena, term_not(arena, sign), natural),
                                 term_and(arena, sign, negative));
    return term_implies(arena, moves, halved);
}

/* Of r = a << n for 1 <= n < bits: a natural number at least doubles, unless it wraps. */
static const Term *left_shift_lemma(Arena *arena, Value a, const Term *moves, const Term *r) {
    Num largest_shifted = num_multiply(a.high, num_power_of_two(a.type.bits - 1));
    bool cannot_wrap = value_is_natural(a) && !num_less(scalar_maximum(a.type), largest_shifted);
    if (!a.type.is_unbounded && !cannot_wrap)
        return term_truth(true);
    return term_implies(arena, term_and(arena, moves, term_not(arena, is_negative(arena, a))),
                        term_at_most(arena, term_scale(arena, num_of(2), a.term), r));
}

/* A count outside 0..bits-1 may give anything. */
static Value approximate_shift(Lowerer *self, bool is_left, Value a, Value count) {
    Arena *arena = self->arena;
    const Term *r = term_input(arena, self->body.pending.inputs.count);
    const Term *stays = is_exactly(arena, count, 0);
    const Term *moves = term_and(arena, term_less(arena, term_integer(arena, 0), count.term),
                                 term_less(arena, count.term, term_integer(arena, a.type.bits)));
    const Term *lemma = (is_left ? left_shift_lemma : right_shift_lemma)(arena, a, moves, r);
    lemma = term_and(arena, lemma, term_implies(arena, stays, term_equal(arena, r, a.term)));
    Input input = {.kind = INPUT_APPROXIMATE,
                   .type = a.type,
                   .reason = reason_new(arena, REASON_VARIABLE_SHIFT, NULL),
                   .constraint = term_and(arena, lemma, scalar_invariant(arena, a.type, r)),
                   .value = a.term,
                   .exact_when = stays,
                   .operation = is_left ? "<<" : ">>",
                   .left = a.term,
                   .right = count.term};
    return value_of(edge_input(self, input), a.type);
}

Value bits_shift(Lowerer *self, bool is_left, Value a, Value count) {
    int64_t places;
    if (!value_is_constant(count) || !num_to_int64(count.low, &places) || places < 0 ||
        places >= a.type.bits)
        return approximate_shift(self, is_left, a, count);
    Num factor = num_power_of_two((int)places);
    if (is_left)
        return value_operate(self, EXPR_MULTIPLY, a, value_constant(self, factor, a.type));
    const Term *shifted = term_floor_quotient(self->arena, a.term, factor);
    if (!a.is_bounded)
        return value_of(shifted, a.type);
    return value_between(shifted, a.type, num_floor(num_divide(a.low, factor)),
                         num_floor(num_divide(a.high, factor)));
}
