#include "integer/graph/linearize.h"

/* dividend = divisor * quotient + remainder, remembered so that `a / b` and `a % b` agree. */
typedef struct Division {
    Affine dividend;
    Affine divisor;
    Affine quotient;
    Affine remainder;
    const struct Division *earlier;
} Division;

/* A quotient with at most this many values is split into them: most wrap-arounds are. */
enum { MOST_ENUMERATED_QUOTIENTS = 3 };

int linearize_add_symbols(const Executor *executor, Branch *branch, int count) {
    int first = branch->symbol_count;
    if (count == 0)
        return first;
    Interval *all = ARENA_NEW(executor->arena, Interval, first + count);
    for (int symbol = 0; symbol < first; symbol++)
        all[symbol] = branch->bounds[symbol];
    branch->bounds = all;
    branch->symbol_count += count;
    return first;
}

static bool require_at_least(const Executor *executor, Branch *branch, Affine a, Affine b) {
    return branch_require(executor, branch,
                          (Constraint){affine_subtract(executor->arena, a, b), RELATION_AT_LEAST});
}

static Affine number(int64_t value) {
    return affine_constant(num_of(value));
}

/* Adds the part of the branch where `constraint` holds. */
static void add_where(const Executor *executor, const Branch *branch, Constraint constraint,
                      Branches *results) {
    Branch part = *branch;
    if (results && branch_require(executor, &part, constraint))
        ARRAY_PUSH(executor->arena, results, part);
}

static void add_result(const Executor *executor, Branch branch, Affine value, Branches *results) {
    branch.result = value;
    ARRAY_PUSH(executor->arena, results, branch);
}

/* The part of the branch where `value` has the sign; its result is the absolute value. */
static bool with_sign(const Executor *executor, Branch *branch, Affine value, int sign) {
    branch->result = affine_scale(executor->arena, value, num_of(sign));
    return branch_require(executor, branch,
                          sign ? (Constraint){branch->result, RELATION_GREATER}
                               : (Constraint){value, RELATION_EQUAL});
}

/* (a - p)(b - q) is not negative if p and q are both lower or both upper bounds, and not positive
 * otherwise. That bounds the product a*b by q*a + p*b - p*q (McCormick 1976). */
static bool bound_product(const Executor *executor, Branch *branch, Affine a, Affine b,
                          Affine product) {
    Arena *arena = executor->arena;
    Interval ranges[] = {interval_of_affine(a, branch->bounds),
                         interval_of_affine(b, branch->bounds)};
    bool has_end[2][2];
    Num ends[2][2];
    for (int i = 0; i < 2; i++) {
        has_end[i][0] = true;
        has_end[i][1] = ranges[i].has_high && num_bits(ranges[i].high) < 30;
        ends[i][0] = num_max(num_of(1), ranges[i].has_low ? ranges[i].low : num_of(1));
        ends[i][1] = ranges[i].high;
    }
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++) {
            Num p = ends[0][i];
            Num q = ends[1][j];
            Affine plane = affine_plus(affine_add_scaled(arena, affine_scale(arena, a, q), p, b),
                                       num_negate(num_multiply(p, q)));
            if (has_end[0][i] && has_end[1][j] &&
                !require_at_least(executor, branch, i == j ? product : plane,
                                  i == j ? plane : product))
                return false;
        }
    return true;
}

static void multiply(const Executor *executor, const Branch *branch, Affine a, Affine b,
                     Branches *results) {
    Arena *arena = executor->arena;
    Interval a_range = interval_of_affine(a, branch->bounds);
    Interval b_range = interval_of_affine(b, branch->bounds);
    if (interval_is_point(a_range) || interval_is_point(b_range)) {
        add_result(executor, *branch,
                   interval_is_point(a_range) ? affine_scale(arena, b, a_range.low)
                                              : affine_scale(arena, a, b_range.low),
                   results);
        return;
    }
    for (int a_sign = 1; a_sign >= -1; a_sign--) {
        Branch half = *branch;
        if (!with_sign(executor, &half, a, a_sign))
            continue;
        if (a_sign == 0)
            add_result(executor, half, number(0), results);
        for (int b_sign = 1; b_sign >= -1 && a_sign; b_sign--) {
            Branch part = half;
            if (!with_sign(executor, &part, b, b_sign))
                continue;
            Affine size = number(0);
            if (b_sign) {
                size = affine_variable(arena, linearize_add_symbols(executor, &part, 1));
                part.is_linear = false;
                if (!require_at_least(executor, &part, size, number(1)) ||
                    !bound_product(executor, &part, half.result, part.result, size))
                    continue;
            }
            if (branch_is_possible(executor, &part))
                add_result(executor, part, affine_scale(arena, size, num_of(a_sign * b_sign)),
                           results);
        }
    }
}

static void add_division(const Executor *executor, Branch branch, Division division,
                         Branches *results) {
    division.earlier = branch.divisions;
    branch.divisions = ARENA_COPY(executor->arena, Division, &division, 1);
    ARRAY_PUSH(executor->arena, results, branch);
}

/* A new symbol between the ends of `range`. */
static bool add_symbol_in(const Executor *executor, Branch *branch, Interval range,
                          Affine *symbol) {
    *symbol = affine_variable(executor->arena, linearize_add_symbols(executor, branch, 1));
    return (!range.has_low ||
            require_at_least(executor, branch, *symbol, affine_constant(range.low))) &&
           (!range.has_high ||
            require_at_least(executor, branch, affine_constant(range.high), *symbol));
}

static void divide_by_constant(const Executor *executor, const Branch *branch, Division division,
                               Num divisor, Branches *results) {
    Arena *arena = executor->arena;
    Affine a = division.dividend;
    Interval range = interval_of_affine(a, branch->bounds);
    range.low = num_floor(num_divide(range.low, divisor));
    range.high = num_floor(num_divide(range.high, divisor));
    Num largest = num_subtract(divisor, num_of(1));
    if (range.has_low && range.has_high &&
        num_less(num_subtract(range.high, range.low), num_of(MOST_ENUMERATED_QUOTIENTS))) {
        for (Num q = range.low; !num_less(range.high, q); q = num_add(q, num_of(1))) {
            Branch part = *branch;
            division.quotient = affine_constant(q);
            division.remainder = affine_plus(a, num_negate(num_multiply(q, divisor)));
            if (require_at_least(executor, &part, division.remainder, number(0)) &&
                require_at_least(executor, &part, affine_constant(largest), division.remainder))
                add_division(executor, part, division, results);
        }
        return;
    }
    Branch part = *branch;
    if (!add_symbol_in(executor, &part, range, &division.quotient) ||
        !add_symbol_in(executor, &part, interval_between(num_of(0), largest), &division.remainder))
        return;
    Affine whole = affine_add_scaled(arena, division.remainder, divisor, division.quotient);
    if (branch_require(executor, &part,
                       (Constraint){affine_subtract(arena, a, whole), RELATION_EQUAL}))
        add_division(executor, part, division, results);
}

/* For a dividend a >= 0 and a divisor b >= 1: a = q*b + r with q >= 0 and 0 <= r < b. */
static void divide_by_variable(const Executor *executor, const Branch *branch, Division division,
                               Branches *results) {
    Arena *arena = executor->arena;
    Branch part = *branch;
    Branches products = {0};
    if (add_symbol_in(executor, &part, (Interval){.has_low = true}, &division.quotient))
        multiply(executor, &part, division.quotient, division.divisor, &products);
    ARRAY_EACH (product, products) {
        division.remainder = affine_subtract(arena, division.dividend, product->result);
        if (require_at_least(executor, product, division.remainder, number(0)) &&
            require_at_least(executor, product, affine_plus(division.divisor, num_of(-1)),
                             division.remainder))
            add_division(executor, *product, division, results);
    }
}

/* Rounds down; the divisor is positive. Each result has the division first in its list. */
static void divide_down(const Executor *executor, const Branch *branch, Affine a, Affine b,
                        Branches *results) {
    for (const Division *known = branch->divisions; known; known = known->earlier)
        if (affine_equal(known->dividend, a) && affine_equal(known->divisor, b)) {
            add_division(executor, *branch, *known, results);
            return;
        }
    Interval divisor = interval_of_affine(b, branch->bounds);
    Division division = {.dividend = a, .divisor = b};
    if (interval_is_point(divisor))
        divide_by_constant(executor, branch, division, divisor.low, results);
    else
        divide_by_variable(executor, branch, division, results);
}

static void add_quotients(const Executor *executor, const Branch *branch, Affine a, Affine b,
                          bool is_quotient, int sign, Branches *results) {
    Branches parts = {0};
    divide_down(executor, branch, a, b, &parts);
    ARRAY_EACH (part, parts) {
        Affine value = is_quotient ? part->divisions->quotient : part->divisions->remainder;
        add_result(executor, *part, affine_scale(executor->arena, value, num_of(sign)), results);
    }
}

/* C divides the absolute values; the remainder has the sign of the dividend. */
static void divide_as_c(const Executor *executor, const Branch *branch, Affine a, Affine b,
                        bool is_quotient, Branches *results) {
    for (int b_sign = 1; b_sign >= -1; b_sign--) {
        Branch half = *branch;
        if (!with_sign(executor, &half, b, b_sign))
            continue;
        if (b_sign == 0)
            add_result(executor, half, is_quotient ? number(0) : a, results);
        for (int a_sign = 1; a_sign >= -1 && b_sign; a_sign -= 2) {
            Branch part = half;
            Affine size = affine_scale(executor->arena, a, num_of(a_sign));
            if (require_at_least(executor, &part, size, number(a_sign < 0)))
                add_quotients(executor, &part, size, half.result, is_quotient,
                              is_quotient ? a_sign * b_sign : a_sign, results);
        }
    }
}

static void operate(const Executor *executor, const Branch *branch, TermKind kind, Affine a,
                    Affine b, Branches *results) {
    if (kind == TERM_SUM)
        add_result(executor, *branch, affine_add(executor->arena, a, b), results);
    else if (kind == TERM_PRODUCT)
        multiply(executor, branch, a, b, results);
    else if (kind == TERM_QUOTIENT || kind == TERM_REMAINDER)
        divide_as_c(executor, branch, a, b, kind == TERM_QUOTIENT, results);
    else if (kind == TERM_FLOOR_QUOTIENT || kind == TERM_MODULO)
        add_quotients(executor, branch, a, b, kind == TERM_FLOOR_QUOTIENT, 1, results);
    else /* a comparison: how far the right side is above the left one */
        add_result(executor, *branch, affine_subtract(executor->arena, b, a), results);
}

static bool is_affine(const Term *term) {
    if (term->kind == TERM_PRODUCT)
        return term->items[0]->kind == TERM_CONSTANT && is_affine(term->items[1]);
    for (int i = 0; i < term->count; i++)
        if (term->kind != TERM_SUM || !is_affine(term->items[i]))
            return false;
    return true;
}

static Affine affine_value(Arena *arena, const Branch *branch, const Term *term) {
    if (term->kind == TERM_VARIABLE)
        return branch->values[term->index];
    if (term->kind == TERM_INPUT)
        return affine_variable(arena, branch->first_input + term->index);
    if (term->kind == TERM_PRODUCT)
        return affine_scale(arena, affine_value(arena, branch, term->items[1]),
                            term->items[0]->value);
    Affine sum = affine_constant(term->value);
    ARRAY_EACH (operand, *term)
        sum = affine_add(arena, sum, affine_value(arena, branch, *operand));
    return sum;
}

/* Applies the term's operator to its operands, from left to right. */
static void fold_operands(const Executor *executor, const Branch *branch, const Term *term,
                          Branches *results) {
    Branches lefts = {0};
    linearize_value(executor, branch, term->items[0], &lefts);
    for (int i = 1; i < term->count; i++) {
        Branches combined = {0};
        ARRAY_EACH (left, lefts) {
            Branches rights = {0};
            linearize_value(executor, left, term->items[i], &rights);
            ARRAY_EACH (right, rights)
                operate(executor, right, term->kind, left->result, right->result,
                        i + 1 < term->count ? &combined : results);
        }
        lefts = combined;
    }
}

void linearize_value(const Executor *executor, const Branch *branch, const Term *term,
                     Branches *results) {
    enum { LARGEST_WALKED_SIZE = 4000 };
    if (!budget_spend(executor->budget, 1))
        return;
    if (term->size <= LARGEST_WALKED_SIZE && is_affine(term)) {
        add_result(executor, *branch, affine_value(executor->arena, branch, term), results);
    } else if (term->kind == TERM_IF) {
        Branches sides[2] = {0};
        linearize_formula(executor, branch, term->items[0], &sides[0], &sides[1]);
        for (int i = 0; i < 2; i++)
            ARRAY_EACH (side, sides[i])
                linearize_value(executor, side, term->items[i + 1], results);
    } else {
        fold_operands(executor, branch, term, results);
    }
}

static void compare(const Executor *executor, const Branch *branch, const Term *formula,
                    Branches *holds, Branches *fails) {
    static const Relation relations[] = {RELATION_GREATER, RELATION_AT_LEAST, RELATION_EQUAL};
    Branches gaps = {0};
    fold_operands(executor, branch, formula, &gaps);
    ARRAY_EACH (gap, gaps) {
        add_where(executor, gap, (Constraint){gap->result, relations[formula->kind - TERM_LESS]},
                  holds);
        if (!fails)
            continue;
        Relation opposite = formula->kind == TERM_LESS ? RELATION_AT_LEAST : RELATION_GREATER;
        add_where(executor, gap,
                  (Constraint){affine_negate(executor->arena, gap->result), opposite}, fails);
        if (formula->kind == TERM_EQUAL)
            add_where(executor, gap, (Constraint){gap->result, RELATION_GREATER}, fails);
    }
}

/* Short-circuit evaluation, so the branches do not overlap. */
static void connect(const Executor *executor, const Branch *branch, const Term *formula,
                    Branches *holds, Branches *fails) {
    bool is_and = formula->kind == TERM_AND;
    Branches undecided = {0};
    ARRAY_PUSH(executor->arena, &undecided, *branch);
    for (int i = 0; i < formula->count; i++) {
        Branches rest = {0};
        Branches *onward = i + 1 < formula->count ? &rest : is_and ? holds : fails;
        ARRAY_EACH (each, undecided)
            if (undecided.count < 3 || branch_is_possible(executor, each))
                linearize_formula(executor, each, formula->items[i], is_and ? onward : holds,
                                  is_and ? fails : onward);
        undecided = rest;
    }
}

void linearize_formula(const Executor *executor, const Branch *branch, const Term *formula,
                       Branches *holds, Branches *fails) {
    if (formula->count == 0) {
        Branches *side = formula->kind == TERM_TRUE ? holds : fails;
        if (side)
            ARRAY_PUSH(executor->arena, side, *branch);
    } else if (formula->kind == TERM_NOT) {
        linearize_formula(executor, branch, formula->items[0], fails, holds);
    } else if (formula->kind == TERM_AND || formula->kind == TERM_OR) {
        connect(executor, branch, formula, holds, fails);
    } else {
        compare(executor, branch, formula, holds, fails);
    }
}
