#include "math/interval.h"

/* Walks here follow a term as a tree, so they leave larger ones undecided. */
enum { LARGEST_WALKED_SIZE = 20000, MOST_BITS = 512 };

Interval interval_between(Num low, Num high) {
    return (Interval){low, high, true, true};
}

bool interval_is_empty(Interval self) {
    return self.has_low && self.has_high && num_less(self.high, self.low);
}

bool interval_is_point(Interval self) {
    return self.has_low && self.has_high && num_equal(self.low, self.high);
}

Interval interval_meet(Interval a, Interval b) {
    if (b.has_low)
        a.low = a.has_low ? num_max(a.low, b.low) : b.low;
    if (b.has_high)
        a.high = a.has_high ? num_min(a.high, b.high) : b.high;
    return (Interval){a.low, a.high, a.has_low || b.has_low, a.has_high || b.has_high};
}

Interval interval_join(Interval a, Interval b) {
    return (Interval){num_min(a.low, b.low), num_max(a.high, b.high), a.has_low && b.has_low,
                      a.has_high && b.has_high};
}

static Interval add(Interval a, Interval b) {
    return (Interval){num_add(a.low, b.low), num_add(a.high, b.high), a.has_low && b.has_low,
                      a.has_high && b.has_high};
}

static Interval scale(Interval a, Num factor) {
    Num low = num_multiply(a.low, factor);
    Num high = num_multiply(a.high, factor);
    if (num_is_zero(factor))
        return interval_between(factor, factor);
    return num_sign(factor) > 0 ? (Interval){low, high, a.has_low, a.has_high}
                                : (Interval){high, low, a.has_high, a.has_low};
}

static bool reaches_below_zero(Interval a) {
    return !a.has_low || num_sign(a.low) < 0;
}

static bool reaches_above_zero(Interval a) {
    return !a.has_high || num_sign(a.high) > 0;
}

/* For a fixed value of `a` the product is linear in `b`, so its extremes are at the ends of `b`;
 * towards a missing end it grows in each direction that the signs of `a` allow. */
Interval interval_multiply(Interval a, Interval b) {
    Num inside = b.has_low ? b.low : b.has_high ? b.high : num_of(0);
    Interval product = interval_join(scale(a, inside), scale(a, b.has_high ? b.high : inside));
    if ((!b.has_high && reaches_above_zero(a)) || (!b.has_low && reaches_below_zero(a)) ||
        num_bits(product.high) > MOST_BITS)
        product = (Interval){.low = product.low, .has_low = product.has_low};
    if ((!b.has_high && reaches_below_zero(a)) || (!b.has_low && reaches_above_zero(a)) ||
        num_bits(product.low) > MOST_BITS)
        product = (Interval){.high = product.high, .has_high = product.has_high};
    return product;
}

Interval interval_of_affine(Affine form, const Interval *ranges) {
    Interval sum = interval_between(form.constant, form.constant);
    ARRAY_EACH (monomial, form)
        sum = add(sum, scale(ranges[monomial->variable], monomial->coefficient));
    return sum;
}

Interval interval_of_bound(Constraint bound) {
    bool is_lower = num_sign(bound.form.items[0].coefficient) > 0;
    Num limit = is_lower ? num_negate(bound.form.constant) : bound.form.constant;
    return (Interval){limit, limit, is_lower, !is_lower || bound.relation == RELATION_EQUAL};
}

/* Both quotients by a positive constant are monotone. A remainder is a - divisor * quotient,
 * which is exact as long as the quotient is the same at both ends. */
static Interval divide(TermKind kind, Interval a, Num divisor) {
    bool truncates = kind == TERM_QUOTIENT || kind == TERM_REMAINDER;
    TermKind rounding = truncates ? TERM_QUOTIENT : TERM_FLOOR_QUOTIENT;
    Num size = num_abs(divisor);
    Interval quotient = {term_divide_values(rounding, a.low, size),
                         term_divide_values(rounding, a.high, size), a.has_low, a.has_high};
    if (kind == rounding)
        return scale(quotient, num_of(num_sign(divisor)));
    if (interval_is_point(quotient))
        return add(a, scale(quotient, num_negate(size)));
    Num largest = num_subtract(size, num_of(1));
    return interval_between(truncates && reaches_below_zero(a) ? num_negate(largest) : num_of(0),
                            !truncates || reaches_above_zero(a) ? largest : num_of(0));
}

static Interval *range_of_leaf(const Ranges *self, const Term *term) {
    if (term->kind == TERM_VARIABLE)
        return &self->variables[term->index];
    return term->kind == TERM_INPUT && self->inputs ? &self->inputs[term->index] : NULL;
}

Interval ranges_value(const Ranges *self, const Term *term) {
    if (term->kind == TERM_CONSTANT)
        return interval_between(term->value, term->value);
    const Interval *leaf = range_of_leaf(self, term);
    if (leaf || term->count == 0 || term->size > LARGEST_WALKED_SIZE)
        return leaf ? *leaf : (Interval){0};
    if (term->kind == TERM_IF) {
        Truth truth = ranges_decide(self, term->items[0]);
        Interval value = ranges_value(self, term->items[truth == TRUTH_FALSE ? 2 : 1]);
        return truth == TRUTH_UNKNOWN ? interval_join(value, ranges_value(self, term->items[2]))
                                      : value;
    }
    Interval a = ranges_value(self, term->items[0]);
    if (term->kind == TERM_SUM) {
        for (int i = 1; i < term->count; i++)
            a = add(a, ranges_value(self, term->items[i]));
        return a;
    }
    Interval b = ranges_value(self, term->items[1]);
    if (term->kind == TERM_PRODUCT)
        return interval_multiply(b, a);
    return interval_is_point(b) && !num_is_zero(b.low) ? divide(term->kind, a, b.low)
                                                       : (Interval){0};
}

/* Whether each value of `a` is less than, or at most, each value of `b`. */
static bool is_below(const Interval *a, const Interval *b, bool is_strict) {
    return a->has_high && b->has_low && num_compare(a->high, b->low) < (is_strict ? 0 : 1);
}

/* The commonest case by far, without any copying. */
static inline Truth compare_with_constant(const Interval *range, TermKind kind, Num constant,
                                          bool is_left) {
    int least = range->has_low ? num_compare(range->low, constant) : -1;
    int most = range->has_high ? num_compare(range->high, constant) : 1;
    if (kind == TERM_EQUAL)
        return least > 0 || most < 0 ? TRUTH_FALSE : least == most ? TRUTH_TRUE : TRUTH_UNKNOWN;
    int limit = kind == TERM_AT_MOST;
    if ((is_left ? most : -least) < limit)
        return TRUTH_TRUE;
    return (is_left ? least : -most) < limit ? TRUTH_UNKNOWN : TRUTH_FALSE;
}

static Truth decide_comparison(const Ranges *self, const Term *formula) {
    const Term *left = formula->items[0];
    const Term *right = formula->items[1];
    if (left->kind == TERM_VARIABLE && right->kind == TERM_CONSTANT)
        return compare_with_constant(&self->variables[left->index], formula->kind, right->value,
                                     true);
    if (right->kind == TERM_VARIABLE && left->kind == TERM_CONSTANT)
        return compare_with_constant(&self->variables[right->index], formula->kind, left->value,
                                     false);
    Interval a = ranges_value(self, left);
    Interval b = ranges_value(self, right);
    bool is_strict = formula->kind == TERM_LESS;
    if (is_below(&b, &a, !is_strict) || (formula->kind == TERM_EQUAL && is_below(&a, &b, true)))
        return TRUTH_FALSE;
    bool holds =
        is_below(&a, &b, is_strict) && (formula->kind != TERM_EQUAL || is_below(&b, &a, false));
    return holds ? TRUTH_TRUE : TRUTH_UNKNOWN;
}

Truth ranges_decide(const Ranges *self, const Term *formula) {
    if (formula->count == 0)
        return formula->kind == TERM_TRUE ? TRUTH_TRUE : TRUTH_FALSE;
    if (formula->kind == TERM_EXISTS || formula->size > LARGEST_WALKED_SIZE)
        return TRUTH_UNKNOWN;
    if (formula->kind == TERM_NOT) {
        Truth truth = ranges_decide(self, formula->items[0]);
        return truth == TRUTH_UNKNOWN ? truth : truth == TRUTH_TRUE ? TRUTH_FALSE : TRUTH_TRUE;
    }
    if (formula->kind != TERM_AND && formula->kind != TERM_OR)
        return decide_comparison(self, formula);
    Truth neutral = formula->kind == TERM_AND ? TRUTH_TRUE : TRUTH_FALSE;
    Truth result = neutral;
    ARRAY_EACH (operand, *formula) {
        Truth truth = ranges_decide(self, *operand);
        if (truth == TRUTH_UNKNOWN)
            result = truth;
        else if (truth != neutral)
            return truth;
    }
    return result;
}

const Term *ranges_simplify(Arena *arena, const Ranges *self, const Term *formula) {
    Truth truth = ranges_decide(self, formula);
    if (truth != TRUTH_UNKNOWN)
        return term_truth(truth == TRUTH_TRUE);
    bool is_connective =
        formula->kind == TERM_NOT || formula->kind == TERM_AND || formula->kind == TERM_OR;
    if (!is_connective || formula->size > LARGEST_WALKED_SIZE)
        return formula;
    const Term **operands = ARENA_NEW(arena, const Term *, formula->count);
    for (int i = 0; i < formula->count; i++)
        operands[i] = ranges_simplify(arena, self, formula->items[i]);
    return term_make(arena, formula->kind, operands, formula->count);
}

static bool narrow(Ranges *self, const Term *term, Interval allowed) {
    Interval *range = range_of_leaf(self, term);
    if (range)
        *range = interval_meet(*range, allowed);
    return !range || !interval_is_empty(*range);
}

static bool assume_order(Ranges *self, const Term *low, const Term *high, bool is_strict) {
    Num gap = num_of(is_strict && self->domain == DOMAIN_INTEGERS);
    Interval a = ranges_value(self, low);
    Interval b = ranges_value(self, high);
    return narrow(self, low,
                  (Interval){.high = num_subtract(b.high, gap), .has_high = b.has_high}) &&
           narrow(self, high, (Interval){.low = num_add(a.low, gap), .has_low = a.has_low});
}

/* If one side cannot exceed the other, then being different makes it smaller. */
static bool assume_different(Ranges *self, const Term *left, const Term *right) {
    Interval a = ranges_value(self, left);
    Interval b = ranges_value(self, right);
    if (is_below(&a, &b, false))
        return assume_order(self, left, right, true);
    return !is_below(&b, &a, false) || assume_order(self, right, left, true);
}

static bool assume(Ranges *self, const Term *formula, bool holds) {
    const Term *const *operands = formula->items;
    switch (formula->kind) {
    case TERM_TRUE:
    case TERM_FALSE:
        return holds == (formula->kind == TERM_TRUE);
    case TERM_NOT:
        return assume(self, operands[0], !holds);
    case TERM_LESS:
    case TERM_AT_MOST:
        return assume_order(self, operands[!holds], operands[holds],
                            holds == (formula->kind == TERM_LESS));
    case TERM_EQUAL:
        return holds ? assume_order(self, operands[0], operands[1], false) &&
                           assume_order(self, operands[1], operands[0], false)
                     : assume_different(self, operands[0], operands[1]);
    default:
        if (formula->kind != (holds ? TERM_AND : TERM_OR))
            return true;
        ARRAY_EACH (operand, *formula)
            if (!assume(self, *operand, holds))
                return false;
        return true;
    }
}

bool ranges_assume(Ranges *self, const Term *formula) {
    return formula->size > LARGEST_WALKED_SIZE || assume(self, formula, true);
}

typedef struct Limit {
    int variable;
    uint8_t kind;
    bool is_left; /* of the comparison, the variable */
    int64_t constant;
} Limit;

static void add_limits(Arena *arena, Sieve *self, const Term *formula) {
    if (formula->kind == TERM_AND)
        ARRAY_EACH (operand, *formula)
            add_limits(arena, self, *operand);
    if (formula->kind != TERM_LESS && formula->kind != TERM_AT_MOST && formula->kind != TERM_EQUAL)
        return;
    bool is_left = formula->items[0]->kind == TERM_VARIABLE;
    const Term *variable = formula->items[!is_left];
    const Term *constant = formula->items[is_left];
    Limit limit = {variable->index, (uint8_t)formula->kind, is_left, 0};
    if (variable->kind == TERM_VARIABLE && constant->kind == TERM_CONSTANT &&
        num_to_int64(constant->value, &limit.constant))
        ARRAY_PUSH(arena, &self->limits, limit);
}

Sieve sieve_new(Arena *arena, const Term *formula) {
    Sieve self = {.formula = formula, .is_negated = formula->kind == TERM_NOT};
    if (formula->size <= LARGEST_WALKED_SIZE)
        add_limits(arena, &self, self.is_negated ? formula->items[0] : formula);
    return self;
}

const Term *sieve_simplify(Arena *arena, const Ranges *ranges, const Sieve *self) {
    ARRAY_EACH (limit, self->limits)
        if (compare_with_constant(&ranges->variables[limit->variable], (TermKind)limit->kind,
                                  num_of(limit->constant), limit->is_left) == TRUTH_FALSE)
            return term_truth(self->is_negated);
    return ranges_simplify(arena, ranges, self->formula);
}
