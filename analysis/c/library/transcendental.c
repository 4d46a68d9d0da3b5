/* The functions of math.h whose last digits differ between libraries, and some rare ones. No result
 * is known. */
#include "c/library/models.h"

#define INEXACT(head, kind, effects, ...)                                                          \
    head(__VA_ARGS__) {                                                                            \
        SPOIL_ERRNO();                                                                             \
        effects;                                                                                   \
        return __dwindle_any_##kind(0, x);                                                         \
    }

#define INEXACT_FAMILY(mark, plain, single, wide, effects, parameters)                             \
    INEXACT(mark double plain, double, effects, parameters(double))                                \
    INEXACT(float single, float, effects, parameters(float))                                       \
    INEXACT(long double wide, long_double, effects, parameters(long double))

#define ONE_OPERAND(Type) Type x
#define TWO_OPERANDS(Type) Type x, Type y
#define THREE_OPERANDS(Type) Type x, Type y, Type z
#define WITH_QUOTIENT(Type) Type x, Type y, int *quotient

#define INEXACT_UNARY(...) INEXACT_FAMILY(, __VA_ARGS__, , ONE_OPERAND)
#define INEXACT_BINARY(...) INEXACT_FAMILY(, __VA_ARGS__, , TWO_OPERANDS)
#define INEXACT_TERNARY(...) INEXACT_FAMILY(, __VA_ARGS__, , THREE_OPERANDS)
/* Programs often have functions of their own by the plain names. */
#define COMMON_UNARY(...) INEXACT_FAMILY(IF_DECLARED, __VA_ARGS__, , ONE_OPERAND)
#define COMMON_BINARY(...) INEXACT_FAMILY(IF_DECLARED, __VA_ARGS__, , TWO_OPERANDS)

INEXACT_UNARY(sin, sinf, sinl)
INEXACT_UNARY(cos, cosf, cosl)
INEXACT_UNARY(tan, tanf, tanl)
INEXACT_UNARY(asin, asinf, asinl)
INEXACT_UNARY(acos, acosf, acosl)
INEXACT_UNARY(atan, atanf, atanl)
INEXACT_UNARY(sinh, sinhf, sinhl)
INEXACT_UNARY(cosh, coshf, coshl)
INEXACT_UNARY(tanh, tanhf, tanhl)
INEXACT_UNARY(asinh, asinhf, asinhl)
INEXACT_UNARY(acosh, acoshf, acoshl)
INEXACT_UNARY(atanh, atanhf, atanhl)
COMMON_UNARY(exp, expf, expl)
INEXACT_UNARY(exp2, exp2f, exp2l)
INEXACT_UNARY(expm1, expm1f, expm1l)
COMMON_UNARY(log, logf, logl)
INEXACT_UNARY(log2, log2f, log2l)
INEXACT_UNARY(log10, log10f, log10l)
INEXACT_UNARY(log1p, log1pf, log1pl)
INEXACT_UNARY(logb, logbf, logbl)
INEXACT_UNARY(cbrt, cbrtf, cbrtl)
INEXACT_UNARY(erf, erff, erfl)
INEXACT_UNARY(erfc, erfcf, erfcl)
INEXACT_UNARY(tgamma, tgammaf, tgammal)
INEXACT_BINARY(atan2, atan2f, atan2l)
INEXACT_BINARY(hypot, hypotf, hypotl)
INEXACT_BINARY(fdim, fdimf, fdiml)
INEXACT_BINARY(nextafter, nextafterf, nextafterl)
COMMON_BINARY(remainder, remainderf, remainderl)
INEXACT_TERNARY(fma, fmaf, fmal)

int signgam;

#define WRITES_SIGN(...) INEXACT_FAMILY(, __VA_ARGS__, signgam = __dwindle_any_int(0), ONE_OPERAND)
#define WRITES_QUOTIENT(...)                                                                       \
    INEXACT_FAMILY(, __VA_ARGS__, *quotient = __dwindle_any_int(0), WITH_QUOTIENT)
#define TELLS_EXPONENT(name, Type) INEXACT(int name, int, , Type x)

WRITES_SIGN(lgamma, lgammaf, lgammal)
WRITES_QUOTIENT(remquo, remquof, remquol)
TELLS_EXPONENT(ilogb, double)
TELLS_EXPONENT(ilogbf, float)
TELLS_EXPONENT(ilogbl, long double)
