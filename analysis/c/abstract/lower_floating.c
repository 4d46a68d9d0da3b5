/* Floating-point numbers as integers in the same order, for a file in which they decide a loop.
 *
 * With UNIT = 2^21, the code of x is x * UNIT where that is an even integer, and otherwise the odd
 * integer between the two nearest. Beyond TOP in size it stays at -TOP or TOP, and NaN comes after
 * TOP. So codes order numbers exactly, unless both are the same odd one.
 *
 * Up to a size of `reach`, a type has every multiple of its `grid`. Rounding is monotone and leaves
 * those alone, so there it moves a result by less than the grid, and it keeps a result that is
 * beyond the reach from coming back further than that. A code is less than 1 away from x * UNIT.
 * Hence the code of a sum is within `slack` = grid + 2 of the sum of the codes. Nothing is known
 * of products and quotients. */
#include "c/abstract/lowerer.h"

#include <math.h>

enum { UNIT_BITS = 21, FLOAT_DIGITS = 24, DOUBLE_DIGITS = 53, FLOAT_GRID_BITS = 11 };

static void find_comparison(void *is_found, const Expr *expr) {
    *(bool *)is_found |=
        expr_is_comparison(expr->kind) && expr->operands[0]->type->kind == TYPE_FLOAT;
}

static bool is_in_loop(const CodeFunction *function, int instruction) {
    ARRAY_EACH (loop, function->loops)
        if (loop->head <= instruction && instruction < loop->end)
            return true;
    return false;
}

/* Whether the branch may leave a loop. */
static bool is_beside_exit(const CodeFunction *function, int branch) {
    enum { NEAR = 5 };
    for (int i = branch; i < branch + NEAR && i < function->instructions.count; i++) {
        const Instruction *each = &function->instructions.items[i];
        if (each->operation == OP_RETURN ||
            (each->operation == OP_JUMP && !is_in_loop(function, each->jump.label)))
            return is_in_loop(function, branch);
    }
    return false;
}

/* Atoms have to be exact, and where a compiler keeps more digits a variable has no one value. */
bool floating_decides_loop(const Code *code) {
    if (code->atoms.count || !code->platform.rounds_each_operation)
        return false;
    for (int index = 0; index < code->functions.count; index++) {
        const CodeFunction *function = &code->functions.items[index];
        bool compares = false;
        bool recurses = false;
        for (int i = 0; !function->is_library && i < function->instructions.count; i++) {
            const Instruction *each = &function->instructions.items[i];
            bool is_found = false;
            instruction_visit(each, find_comparison, &is_found);
            compares |= is_found;
            recurses |= each->operation == OP_CALL && instruction_callee(each) == index;
            if ((is_found && (each->is_loop_test || is_beside_exit(function, i))) ||
                (compares && recurses))
                return true;
        }
    }
    return false;
}

Scalar coded_scalar(const Type *type) {
    if (type->bits != FLOAT_DIGITS && type->bits != DOUBLE_DIGITS)
        return (Scalar){0};
    return (Scalar){.bits = 8 * (int)type->size, .is_unbounded = true, .is_floating = true};
}

static Num top(void) {
    return num_power_of_two(FLOATING_CODE_BITS);
}

static const Term *at_most(Lowerer *self, const Term *term, Num bound) {
    return term_at_most(self->arena, term, term_constant(self->arena, bound));
}

static const Term *at_least(Lowerer *self, const Term *term, Num bound) {
    return term_at_most(self->arena, term_constant(self->arena, bound), term);
}

Value coded_constant(Lowerer *self, long double real, Scalar type) {
    if (!type.bits)
        return (Value){0};
    long double half = ldexpl(real, UNIT_BITS - 1);
    Num code = isnan(real) ? scalar_maximum(type) : real > 0 ? top() : num_negate(top());
    if (fabsl(half) < ldexpl(1, FLOATING_CODE_BITS - 1))
        code = num_of((int64_t)floorl(half) + (int64_t)ceill(half));
    return value_constant(self, code, type);
}

/* The result of rounding a number whose code is near `near`; anything if `is_wild` holds. */
static Value rounded(Lowerer *self, const Term *near, const Term *is_wild, Scalar type) {
    Arena *arena = self->arena;
    int grid_bits = type.bits == 32 ? FLOAT_GRID_BITS : 1;
    Num slack = num_add(num_power_of_two(grid_bits), num_of(2));
    Num reach = num_power_of_two(grid_bits + (type.bits == 32 ? FLOAT_DIGITS : DOUBLE_DIGITS));
    Num safe = num_subtract(reach, slack);
    Num least = num_subtract(safe, slack);
    Value result = value_approximate(self, type, REASON_FLOATING_POINT, NULL);
    const Term *error = term_subtract(arena, result.term, near);
    const Term *cases[][4] = {
        {at_least(self, near, num_negate(safe)), at_most(self, near, safe),
         at_least(self, error, num_negate(slack)), at_most(self, error, slack)},
        {at_least(self, near, safe), at_least(self, result.term, least),
         at_most(self, result.term, top()), term_truth(true)},
        {at_most(self, near, num_negate(safe)), at_most(self, result.term, num_negate(least)),
         term_truth(true), term_truth(true)}};
    const Term *holds = is_wild;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        holds = term_or(arena, holds, term_all(arena, (Terms){cases[i], 4, 4}));
    ARRAY_LAST(self->body.pending.inputs).constraint = holds;
    return result;
}

static const Term *is_nan(Lowerer *self, Value value) {
    if (value.is_bounded && !num_less(top(), value.high))
        return term_truth(false);
    return term_not(self->arena, at_most(self, value.term, top()));
}

Value coded_convert(Lowerer *self, Value value, Scalar type) {
    if (type.bits == 1 && !type.is_signed)
        return value_convert(self, value, type);
    if (!value.term || !type.is_floating || value.type.is_pointer)
        return value_approximate(self, type, REASON_FLOATING_POINT, NULL);
    if (value.type.is_floating && value.type.bits <= type.bits)
        return value_convert(self, value, type);
    if (value.type.is_floating)
        return rounded(self, value.term, is_nan(self, value), type);
    Num unit = num_power_of_two(UNIT_BITS);
    const Term *code = term_scale(self->arena, unit, value_number(self, value));
    int exact_bits = type.bits == 32 ? FLOAT_DIGITS : 32;
    if (value.is_bounded && num_bits(value.low) <= exact_bits && num_bits(value.high) <= exact_bits)
        return value_between(code, type, num_multiply(unit, value.low),
                             num_multiply(unit, value.high));
    return rounded(self, code, term_truth(false), type);
}

Value coded_negate(Lowerer *self, Value value) {
    return value_of(
        term_if(self->arena, is_nan(self, value), value.term, term_negate(self->arena, value.term)),
        value.type);
}

/* Sizes that have been cut off at TOP say nothing of a difference between them. */
static Value sum_of(Lowerer *self, Value a, Value b, bool subtracts) {
    Arena *arena = self->arena;
    const Term *second = subtracts ? term_negate(arena, b.term) : b.term;
    Num large = num_divide(top(), num_of(2));
    const Term *is_wild = term_or(arena, is_nan(self, a), is_nan(self, b));
    for (int i = 0; i < 2; i++)
        is_wild = term_or(arena, is_wild,
                          term_and(arena, at_least(self, i ? a.term : second, large),
                                   at_most(self, i ? second : a.term, num_negate(large))));
    return rounded(self, term_add(arena, a.term, second), is_wild, a.type);
}

/* Whether no other number has its code. Only constants and converted integers have such bounds. */
static bool is_alone(Value value) {
    if (!value.is_bounded || !num_less(value.high, top()) ||
        !num_less(num_negate(top()), value.low))
        return false;
    int64_t code = 1;
    return !value_is_constant(value) || (num_to_int64(value.low, &code) && code % 2 == 0);
}

static const Term *comparison(Lowerer *self, ExprKind kind, Value a, Value b) {
    Arena *arena = self->arena;
    if (kind == EXPR_GREATER || kind == EXPR_AT_LEAST)
        return comparison(self, kind == EXPR_GREATER ? EXPR_LESS : EXPR_AT_MOST, b, a);
    if (kind == EXPR_UNEQUAL)
        return term_not(arena, comparison(self, EXPR_EQUAL, a, b));
    const Term *is_number = term_not(arena, is_nan(self, b));
    bool is_same =
        (a.term->kind == TERM_VARIABLE || a.term->kind == TERM_INPUT) && term_same(a.term, b.term);
    bool is_exact = is_alone(a) || is_alone(b) || is_same;
    const Term *tie =
        is_exact ? term_integer(arena, kind != EXPR_LESS)
                 : value_approximate(self, (Scalar){.bits = 1}, REASON_FLOATING_POINT, NULL).term;
    const Term *holds = kind == EXPR_EQUAL ? term_and(arena, term_equal(arena, a.term, b.term),
                                                      at_least(self, tie, num_of(1)))
                                           : term_less(arena, a.term, term_add(arena, b.term, tie));
    return term_and(arena, holds, is_number);
}

/* The range of an integer's type, which the prover would otherwise have to find. */
static const Term *range_of(Lowerer *self, Value value) {
    if (!value.is_bounded)
        return term_truth(true);
    return term_and(self->arena, at_least(self, value.term, value.low),
                    at_most(self, value.term, value.high));
}

/* The interpreter does not take its numbers from codes, so no edge with a comparison is exact. */
Value coded_operate(Lowerer *self, ExprKind kind, Value a, Value b) {
    if (kind == EXPR_ADD || kind == EXPR_SUBTRACT)
        return sum_of(self, a, b, kind == EXPR_SUBTRACT);
    if (!expr_is_comparison(kind))
        return value_approximate(self, a.type, REASON_FLOATING_POINT, NULL);
    const Term *holds = comparison(self, kind, a, b);
    Value truth = value_approximate(self, (Scalar){.bits = 1}, REASON_FLOATING_POINT, NULL);
    Arena *arena = self->arena;
    const Term *is_true = at_least(self, truth.term, num_of(1));
    ARRAY_LAST(self->body.pending.inputs).constraint =
        term_and(arena, term_and(arena, range_of(self, a), range_of(self, b)),
                 term_or(arena, term_and(arena, is_true, holds),
                         term_and(arena, term_not(arena, is_true), term_not(arena, holds))));
    return value_from_formula(self, is_true);
}
