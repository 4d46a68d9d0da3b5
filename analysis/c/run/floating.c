/* Floating point by IEC 60559, rounding to nearest. It is computed by this machine's own, so a
 * format that it lacks is unknown. So is a result that has to be rounded, on a target whose
 * compilers may keep it more precisely. */
#include "c/run/datum.h"
#include "c/run/shadow.h"

#include <fenv.h>
#include <float.h>
#include <math.h>
#include <string.h>

static bool is_computable(const Type *type) {
    return FLT_EVAL_METHOD == 0 && (type->bits == FLT_MANT_DIG || type->bits == DBL_MANT_DIG ||
                                    type->bits == LDBL_MANT_DIG);
}

static Datum real_of(long double value) {
    return (Datum){.kind = DATUM_FLOAT, .real = value};
}

static long double rounded(long double value, const Type *type) {
    return type->bits == FLT_MANT_DIG   ? (float)value
           : type->bits == DBL_MANT_DIG ? (double)value
                                        : value;
}

/* The operands are volatile, so that the operation stays between the uses of the flag. */
#define COMPUTE(Real, root)                                                                        \
    do {                                                                                           \
        volatile Real x = (Real)a;                                                                 \
        volatile Real y = (Real)b;                                                                 \
        result = kind == EXPR_ADD        ? x + y                                                   \
                 : kind == EXPR_SUBTRACT ? x - y                                                   \
                 : kind == EXPR_MULTIPLY ? x * y                                                   \
                 : kind == EXPR_DIVIDE   ? x / y                                                   \
                                         : root(x);                                                  \
    } while (0)

/* Any other kind than the four stands for the square root of `a`. */
static Datum compute(const Machine *machine, ExprKind kind, const Type *type, long double a,
                     long double b) {
    bool must_be_exact = !machine->world->code->platform.rounds_each_operation;
    volatile long double result;
    if (must_be_exact)
        feclearexcept(FE_INEXACT);
    if (type->bits == FLT_MANT_DIG)
        COMPUTE(float, sqrtf);
    else if (type->bits == DBL_MANT_DIG)
        COMPUTE(double, sqrt);
    else
        COMPUTE(long double, sqrtl);
    return must_be_exact && fetestexcept(FE_INEXACT) ? UNKNOWN_DATUM : real_of(result);
}

bool floating_is_same(long double a, long double b) {
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

static Datum operate(const Machine *machine, ExprKind kind, const Type *type, Datum a, Datum b) {
    switch (kind) {
    case EXPR_LESS:
        return datum_of(a.real < b.real);
    case EXPR_GREATER:
        return datum_of(a.real > b.real);
    case EXPR_AT_MOST:
        return datum_of(a.real <= b.real);
    case EXPR_AT_LEAST:
        return datum_of(a.real >= b.real);
    case EXPR_EQUAL:
        return datum_of(a.real == b.real);
    case EXPR_UNEQUAL:
        return datum_of(a.real != b.real);
    default:
        return is_computable(type) ? compute(machine, kind, type, a.real, b.real) : UNKNOWN_DATUM;
    }
}

Datum floating_operate(Machine *machine, ExprKind kind, const Type *type, Datum a, Datum b) {
    if (a.kind != DATUM_FLOAT || b.kind != DATUM_FLOAT)
        return UNKNOWN_DATUM;
    return shadow_operate(machine, kind, a, b, operate(machine, kind, type, a, b));
}

Datum floating_negate(Machine *machine, Datum value) {
    if (value.kind != DATUM_FLOAT)
        return value;
    return shadow_operate(machine, EXPR_MULTIPLY, value, real_of(-1), real_of(-value.real));
}

Datum floating_unless_fused(const Type *type, Datum sum, Datum a, Datum b, Datum c) {
    if (sum.kind != DATUM_FLOAT)
        return sum;
    long double fused =
        type->bits == FLT_MANT_DIG   ? fmaf((float)a.real, (float)b.real, (float)c.real)
        : type->bits == DBL_MANT_DIG ? fma((double)a.real, (double)b.real, (double)c.real)
                                     : fmal(a.real, b.real, c.real);
    return floating_is_same(fused, sum.real) ? sum : UNKNOWN_DATUM;
}

Datum floating_square_root(Machine *machine, const Type *type, Datum value) {
    return value.kind == DATUM_FLOAT && is_computable(type)
               ? compute(machine, EXPR_UNSUPPORTED, type, value.real, 0)
               : UNKNOWN_DATUM;
}

/* A value beyond an integer type has no defined conversion. */
static Datum convert(Machine *machine, Datum value, const Type *to) {
    enum { MOST_BITS = 120 };
    if (value.kind == DATUM_FLOAT && to->kind == TYPE_INTEGER) {
        if (!(fabsl(value.real) < ldexpl(1, MOST_BITS)))
            return UNKNOWN_DATUM;
        Datum whole = datum_of((Wide)value.real);
        Datum wrapped = integer_wrap(machine, whole, to->bits, to->is_signed);
        return !wrapped.term && wrapped.number == whole.number ? whole : UNKNOWN_DATUM;
    }
    if (to->kind != TYPE_FLOAT || !is_computable(to))
        return UNKNOWN_DATUM;
    if (value.kind == DATUM_FLOAT)
        return real_of(rounded(value.real, to));
    if (!datum_is_concrete(value))
        return UNKNOWN_DATUM;
    return real_of(to->bits == FLT_MANT_DIG   ? (float)value.number
                   : to->bits == DBL_MANT_DIG ? (double)value.number
                                              : (long double)value.number);
}

Datum floating_convert(Machine *machine, Datum value, const Type *to) {
    Sort sort =
        to->kind == TYPE_FLOAT ? (Sort){.digits = to->bits} : sort_of_bits(to->bits, to->is_signed);
    return shadow_convert(machine, GATE_CONVERT, sort, value, convert(machine, value, to));
}

/* Processors differ on the bits of a NaN. */
Datum floating_to_bits(Datum value, int64_t bits) {
    float single = (float)value.real;
    double twice = (double)value.real;
    uint32_t word;
    uint64_t words;
    memcpy(&word, &single, sizeof word);
    memcpy(&words, &twice, sizeof words);
    if (isnan(value.real) || (bits != 8 * sizeof word && bits != 8 * sizeof words))
        return UNKNOWN_DATUM;
    return datum_of(bits == 8 * sizeof word ? word : words);
}

Datum floating_from_bits(Datum value, const Type *type) {
    if (datum_is_zero(value))
        return real_of(0);
    uint32_t word = (uint32_t)value.number;
    uint64_t words = (uint64_t)value.number;
    float single;
    double twice;
    memcpy(&single, &word, sizeof single);
    memcpy(&twice, &words, sizeof twice);
    if (!datum_is_concrete(value) || (type->bits != FLT_MANT_DIG && type->bits != DBL_MANT_DIG))
        return UNKNOWN_DATUM;
    return real_of(type->bits == FLT_MANT_DIG ? single : twice);
}
