/* The functions of math.h that have one right answer. They compute in double, which holds every
 * float. The results for long double are unknown. */
#include "c/library/models.h"

/* From here on, every double is an integer. */
#define MATH_WHOLE ((double)(1ULL << (__DBL_MANT_DIG__ - 1)))

static double math_fabs(double x) {
    return __builtin_signbit(x) ? -x : x;
}

static double math_copysign(double x, double y) {
    return __builtin_signbit(y) ? -math_fabs(x) : math_fabs(x);
}

static double math_trunc(double x) {
    return math_fabs(x) < MATH_WHOLE ? math_copysign((double)(long long)x, x) : x;
}

static double math_floor(double x) {
    double whole = math_trunc(x);
    return whole > x ? whole - 1 : whole;
}

static double math_ceil(double x) {
    return -math_floor(-x);
}

static double math_round(double x) {
    double whole = math_trunc(x);
    return math_fabs(x - whole) >= 0.5 ? whole + math_copysign(1, x) : whole;
}

static double math_rint(double x) {
#if defined USES_fesetround || defined USES_fesetenv
    __dwindle_give_up();
#endif
    double whole = math_trunc(x);
    return math_fabs(x - whole) == 0.5 && (long long)whole % 2 == 0 ? whole : math_round(x);
}

static double math_sqrt(double x) {
    if (x < 0)
        SPOIL_ERRNO();
    return __dwindle_square_root(x);
}

/* Libraries differ on which of two zeroes is the lesser. */
static double math_fmin(double x, double y) {
    if (x == y && !__builtin_signbit(x) != !__builtin_signbit(y))
        __dwindle_give_up();
    return x < y || __builtin_isnan(y) ? x : y;
}

static double math_fmax(double x, double y) {
    return -math_fmin(-x, -y);
}

/* Long division. The rest stays below twice the step, so each subtraction is exact. */
static double math_fmod(double x, double y) {
    if (!__builtin_isfinite(x) || !__builtin_isfinite(y) || y == 0)
        __dwindle_give_up();
    double rest = math_fabs(x), divisor = math_fabs(y), step = divisor;
    while (step * 2 <= rest)
        step *= 2;
    while (step >= divisor) {
        rest -= rest >= step ? step : 0;
        step /= 2;
    }
    return math_copysign(rest, x);
}

/* Covers the powers of integers that any type holds exactly, which libraries get right. */
static double math_pow(double x, double y, double largest) {
    if (x != math_trunc(x) || y != math_trunc(y) || !IS_BETWEEN(y, 0, 64))
        __dwindle_give_up();
    double power = 1;
    for (int i = 0; i < (int)y; i++)
        power *= x;
    if (!(math_fabs(power) <= largest))
        __dwindle_give_up();
    return power;
}

/* Covers the results that are normal numbers. */
static double math_ldexp(double x, int exponent, double smallest, double largest) {
    if (x == 0 || !__builtin_isfinite(x))
        return x;
    for (; exponent > 0 && math_fabs(x) <= largest; exponent--)
        x *= 2;
    for (; exponent < 0 && math_fabs(x) > smallest; exponent++)
        x /= 2;
    if (!(math_fabs(x) > smallest && math_fabs(x) <= largest))
        __dwindle_give_up();
    return x;
}

static double math_frexp(double x, int *exponent) {
    if (!__builtin_isfinite(x))
        __dwindle_give_up();
    for (*exponent = 0; math_fabs(x) >= 1; ++*exponent)
        x /= 2;
    for (; x != 0 && math_fabs(x) < 0.5; --*exponent)
        x *= 2;
    return x;
}

static double math_fraction(double x) {
    return math_copysign(__builtin_isinf(x) ? 0 : x - math_trunc(x), x);
}

static long long math_integer(double whole, long long largest) {
    if (!(math_fabs(whole) < (double)largest))
        __dwindle_give_up();
    return (long long)whole;
}

#define MATH_UNKNOWN(head, kind, effects, ...)                                                     \
    head(__VA_ARGS__) {                                                                            \
        effects;                                                                                   \
        return __dwindle_any_##kind(0, x);                                                         \
    }

#define MATH_EXACT(mark, name, Type, kind, result, effects, ...)                                   \
    mark Type name(__VA_ARGS__) {                                                                  \
        return (Type)(result);                                                                     \
    }                                                                                              \
    MATH_UNKNOWN(Type SUMMARY(name), kind, effects, __VA_ARGS__)

#define MATH_UNARY(mark, plain, single, wide, function, effects)                                   \
    MATH_EXACT(mark, plain, double, double, function(x), effects, double x)                        \
    MATH_EXACT(, single, float, float, function(x), effects, float x)                              \
    MATH_UNKNOWN(long double wide, long_double, effects, long double x)

#define MATH_BINARY(plain, single, wide, function, effects)                                        \
    MATH_EXACT(, plain, double, double, function(x, y), effects, double x, double y)               \
    MATH_EXACT(, single, float, float, function(x, y), effects, float x, float y)                  \
    MATH_UNKNOWN(long double wide, long_double, effects, long double x, long double y)

/* Programs often have functions of their own by the plain names. */
#define MATH_ROUNDER(plain, single, wide)                                                          \
    MATH_UNARY(IF_DECLARED, plain, single, wide, math_##plain, )

MATH_ROUNDER(trunc, truncf, truncl)
MATH_ROUNDER(floor, floorf, floorl)
MATH_ROUNDER(ceil, ceilf, ceill)
MATH_ROUNDER(round, roundf, roundl)
MATH_UNARY(, rint, rintf, rintl, math_rint, )
MATH_UNARY(, nearbyint, nearbyintf, nearbyintl, math_rint, )
MATH_UNARY(, fabs, fabsf, fabsl, math_fabs, )
MATH_UNARY(, sqrt, sqrtf, sqrtl, math_sqrt, SPOIL_ERRNO())
MATH_BINARY(copysign, copysignf, copysignl, math_copysign, )
MATH_BINARY(fmin, fminf, fminl, math_fmin, )
MATH_BINARY(fmax, fmaxf, fmaxl, math_fmax, )
MATH_BINARY(fmod, fmodf, fmodl, math_fmod, SPOIL_ERRNO())

#define MATH_POWER(plain, single, wide)                                                            \
    MATH_EXACT(, plain, double, double, math_pow(x, y, MATH_WHOLE), SPOIL_ERRNO(), double x,       \
               double y)                                                                           \
    MATH_EXACT(, single, float, float, math_pow(x, y, 1L << 23), SPOIL_ERRNO(), float x, float y)  \
    MATH_UNKNOWN(long double wide, long_double, SPOIL_ERRNO(), long double x, long double y)

MATH_POWER(pow, powf, powl)

#define MATH_SCALER(plain, single, wide)                                                           \
    MATH_EXACT(, plain, double, double, math_ldexp(x, exponent, __DBL_MIN__, __DBL_MAX__),         \
               SPOIL_ERRNO(), double x, int exponent)                                              \
    MATH_EXACT(, single, float, float, math_ldexp(x, exponent, __FLT_MIN__, __FLT_MAX__),          \
               SPOIL_ERRNO(), float x, int exponent)                                               \
    MATH_UNKNOWN(long double wide, long_double, SPOIL_ERRNO(), long double x, int exponent)

MATH_SCALER(ldexp, ldexpf, ldexpl)
MATH_SCALER(scalbn, scalbnf, scalbnl)

#define MATH_SPOIL_PART() __dwindle_scramble(part, sizeof *part)

#define MATH_EXPONENT_SPLITTER(plain, single, wide)                                                \
    MATH_EXACT(, plain, double, double, math_frexp(x, part), MATH_SPOIL_PART(), double x,          \
               int *part)                                                                          \
    MATH_EXACT(, single, float, float, math_frexp(x, part), MATH_SPOIL_PART(), float x, int *part) \
    MATH_UNKNOWN(long double wide, long_double, MATH_SPOIL_PART(), long double x, int *part)

#define MATH_FRACTION_SPLITTER(plain, single, wide)                                                \
    MATH_EXACT(, plain, double, double, (*part = math_trunc(x), math_fraction(x)),                 \
               MATH_SPOIL_PART(), double x, double *part)                                          \
    MATH_EXACT(, single, float, float, (*part = (float)math_trunc(x), math_fraction(x)),           \
               MATH_SPOIL_PART(), float x, float *part)                                            \
    MATH_UNKNOWN(long double wide, long_double, MATH_SPOIL_PART(), long double x, long double *part)

MATH_EXPONENT_SPLITTER(frexp, frexpf, frexpl)
MATH_FRACTION_SPLITTER(modf, modff, modfl)

#define MATH_TO_INTEGER(plain, single, wide, function, Type, kind, largest)                        \
    MATH_EXACT(, plain, Type, kind, math_integer(function(x), largest), SPOIL_ERRNO(), double x)   \
    MATH_EXACT(, single, Type, kind, math_integer(function(x), largest), SPOIL_ERRNO(), float x)   \
    MATH_UNKNOWN(Type wide, kind, SPOIL_ERRNO(), long double x)

#define MATH_TO_LONG(...) MATH_TO_INTEGER(__VA_ARGS__, long, long, __LONG_MAX__)
#define MATH_TO_LONG_LONG(...) MATH_TO_INTEGER(__VA_ARGS__, long long, long_long, __LONG_LONG_MAX__)

MATH_TO_LONG(lround, lroundf, lroundl, math_round)
MATH_TO_LONG(lrint, lrintf, lrintl, math_rint)
MATH_TO_LONG_LONG(llround, llroundf, llroundl, math_round)
MATH_TO_LONG_LONG(llrint, llrintf, llrintl, math_rint)

/* Minus infinity gives -1 in glibc, and 1 where a compiler computes it. */
static int math_classified(int result) {
    return result < 0 ? __dwindle_any_int(0) : some_with_sign(result);
}

/* The classifications, for programs that call them as functions. */
#define MATH_CLASSIFIER(name, Type, test)                                                          \
    MATH_EXACT(, name, int, int, math_classified(__builtin_##test(x)), , Type x)

MATH_CLASSIFIER(isnan, double, isnan)
MATH_CLASSIFIER(__isnan, double, isnan)
MATH_CLASSIFIER(__isnanf, float, isnan)
MATH_CLASSIFIER(isinf, double, isinf_sign)
MATH_CLASSIFIER(__isinf, double, isinf_sign)
MATH_CLASSIFIER(__isinff, float, isinf_sign)
MATH_CLASSIFIER(isfinite, double, isfinite)
MATH_CLASSIFIER(__finite, double, isfinite)
MATH_CLASSIFIER(__finitef, float, isfinite)

int signbit(double x) {
    return __builtin_signbit(x) ? __dwindle_any_int(0) : 0;
}

IF_DECLARED double nan(const char *tag) {
    return __builtin_nan("");
}

float nanf(const char *tag) {
    return __builtin_nanf("");
}
