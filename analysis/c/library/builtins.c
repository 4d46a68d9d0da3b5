/* Counting, reversing and rotating bits. */
#include "c/library/models.h"

#define BITS_OF(Type) ((int)sizeof(Type) * 8)

static int bits_ones(unsigned long long bits) {
    int count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

/* The place of the highest one, counted from 1. */
static int bits_length(unsigned long long bits) {
    int count = 0;
    for (; bits; bits >>= 1)
        count++;
    return count;
}

/* The place of the lowest one, counted from 1. */
static int bits_first(unsigned long long bits) {
    return bits_length(bits & -bits);
}

static unsigned long long bits_reverse(unsigned long long bits, int width) {
    unsigned long long reversed = 0;
    for (int done = 0; done < width; done++, bits >>= 1)
        reversed = reversed << 1 | (bits & 1);
    return reversed;
}

#define BIT_FUNCTION(name, Result, Type, result, summary)                                          \
    Result BUILTIN(name)(Type bits) {                                                              \
        return (Result)(result);                                                                   \
    }                                                                                              \
    Result SUMMARY(name)(Type bits) {                                                              \
        summary;                                                                                   \
    }

#define BIT_COUNTER(name, Type, result, highest)                                                   \
    BIT_FUNCTION(name, int, Type, result, return __dwindle_some_int(0, highest, bits))

/* These are undefined for 0. */
#define ZERO_COUNTER(name, Type, result)                                                           \
    BIT_FUNCTION(name, int, Type, bits ? (result) : __dwindle_any_int(0),                          \
                 return __dwindle_some_int(bits ? 0 : -INT_MAX - 1,                                \
                                           bits ? BITS_OF(Type) - 1 : INT_MAX, bits))

#define COUNTS_ONES(name, Type) BIT_COUNTER(name, Type, bits_ones(bits), BITS_OF(Type))
#define TELLS_PARITY(name, Type) BIT_COUNTER(name, Type, bits_ones(bits) % 2, 1)
#define COUNTS_LEADING(name, Type) ZERO_COUNTER(name, Type, BITS_OF(Type) - bits_length(bits))
#define COUNTS_TRAILING(name, Type) ZERO_COUNTER(name, Type, bits_first(bits) - 1)
#define COUNTS_SIGNS(name, Type)                                                                   \
    BIT_COUNTER(name, Type, BITS_OF(Type) - 1 - bits_length(bits < 0 ? ~bits : bits),              \
                BITS_OF(Type) - 1)

COUNTS_ONES(popcount, unsigned)
COUNTS_ONES(popcountl, unsigned long)
COUNTS_ONES(popcountll, unsigned long long)
TELLS_PARITY(parity, unsigned)
TELLS_PARITY(parityl, unsigned long)
TELLS_PARITY(parityll, unsigned long long)
COUNTS_LEADING(clz, unsigned)
COUNTS_LEADING(clzl, unsigned long)
COUNTS_LEADING(clzll, unsigned long long)
COUNTS_TRAILING(ctz, unsigned)
COUNTS_TRAILING(ctzl, unsigned long)
COUNTS_TRAILING(ctzll, unsigned long long)
COUNTS_SIGNS(clrsb, int)
COUNTS_SIGNS(clrsbl, long)
COUNTS_SIGNS(clrsbll, long long)

#define FINDS_FIRST_ONE(mark, name, Type)                                                          \
    mark int name(Type bits) {                                                                     \
        return bits_first((unsigned long long)bits);                                               \
    }                                                                                              \
    int SUMMARY(name)(Type bits) {                                                                 \
        return __dwindle_some_int(0, BITS_OF(Type), bits);                                         \
    }

FINDS_FIRST_ONE(IF_DECLARED, ffs, int)
FINDS_FIRST_ONE(, ffsl, long)
FINDS_FIRST_ONE(, ffsll, long long)

#define REVERSES(name, width)                                                                      \
    BIT_FUNCTION(name, __UINT##width##_TYPE__, __UINT##width##_TYPE__, bits_reverse(bits, width),  \
                 return __dwindle_any_uint##width(0, bits))

REVERSES(bitreverse8, 8)
REVERSES(bitreverse16, 16)
REVERSES(bitreverse32, 32)
REVERSES(bitreverse64, 64)

#define ROTATES(left, right, width)                                                                \
    __UINT##width##_TYPE__ BUILTIN(left)(__UINT##width##_TYPE__ bits,                              \
                                         __UINT##width##_TYPE__ count) {                           \
        return bits << count % width | bits >> (width - count % width) % width;                    \
    }                                                                                              \
    __UINT##width##_TYPE__ BUILTIN(right)(__UINT##width##_TYPE__ bits,                             \
                                          __UINT##width##_TYPE__ count) {                          \
        return bits >> count % width | bits << (width - count % width) % width;                    \
    }

ROTATES(rotateleft8, rotateright8, 8)
ROTATES(rotateleft16, rotateright16, 16)
ROTATES(rotateleft32, rotateright32, 32)
ROTATES(rotateleft64, rotateright64, 64)
