/* Absolute values and division. */
#include "c/library/models.h"

#define ABSOLUTE_VALUE(name, Type)                                                                 \
    Type name(Type value) {                                                                        \
        return value < 0 ? -value : value;                                                         \
    }

ABSOLUTE_VALUE(abs, int)
ABSOLUTE_VALUE(labs, long)
ABSOLUTE_VALUE(llabs, long long)
ABSOLUTE_VALUE(imaxabs, __INTMAX_TYPE__)

/* C leaves the order of the members open, but libraries agree on it. */
#define DIVISION(mark, name, Type)                                                                 \
    struct name##_result {                                                                         \
        Type quot, rem;                                                                            \
    };                                                                                             \
    mark struct name##_result name(Type dividend, Type divisor) {                                  \
        return (struct name##_result){dividend / divisor, dividend % divisor};                     \
    }

DIVISION(IF_DECLARED, div, int)
DIVISION(, ldiv, long)
DIVISION(, lldiv, long long)
DIVISION(, imaxdiv, __INTMAX_TYPE__)
