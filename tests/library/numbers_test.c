/* The models that read numbers, compute with them and count their bits. */
#include "library/oracle.h"
#include "support/expect.h"

#include <arpa/inet.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

SUBJECT(strtol, f(the.a, the.d ? &the.rest : NULL, the.c));
SUBJECT(strtoul, f(the.a, the.d ? &the.rest : NULL, the.c));
SUBJECT(strtoll, f(the.a, the.d ? &the.rest : NULL, the.c));
SUBJECT(strtoull, f(the.a, the.d ? &the.rest : NULL, the.c));
SUBJECT(strtoimax, f(the.a, the.d ? &the.rest : NULL, the.c));
SUBJECT(strtoumax, f(the.a, the.d ? &the.rest : NULL, the.c));
SUBJECT(atoi, f(the.a));
SUBJECT(atol, f(the.a));
SUBJECT(atoll, f(the.a));

static const Subject *const integer_readers[] = {
    &subject_strtol,    &subject_strtoul, &subject_strtoll, &subject_strtoull, &subject_strtoimax,
    &subject_strtoumax, &subject_atoi,    &subject_atol,    &subject_atoll};

static void generate_integer(Random *random) {
    static const char *const starts[] = {"",  "",   "-",   "+",  " \t", " -",
                                         "0", "0x", "-0X", "0b", "- "};
    static const char *const limits[] = {"2147483647",
                                         "2147483648",
                                         "2147483649",
                                         "9223372036854775807",
                                         "9223372036854775808",
                                         "9223372036854775809",
                                         "18446744073709551615",
                                         "18446744073709551616",
                                         "ffffffffffffffff",
                                         "10000000000000000",
                                         "99999999999999999999999"};
    static const int bases[] = {0, 0, 10, 10, 10, 16, 16, 8, 2, 36, 7, 1, 37};
    char digits[16];
    random_text(random, digits, "00112789afxZ ", 12);
    const char *body = random_between(random, 0, 2) ? digits : PICK(random, limits);
    sprintf(the.a, "%s%s", PICK(random, starts), body);
    the.c = PICK(random, bases);
    the.d = random_between(random, 0, 3);
}

SUBJECT(strtod, bits_of(f(the.a, &the.rest)));
SUBJECT(strtof, bits_of(f(the.a, &the.rest)));
SUBJECT(atof, bits_of(f(the.a)));

static const Subject *const fraction_readers[] = {&subject_strtod, &subject_strtof, &subject_atof};

static void generate_fraction(Random *random) {
    the.a[0] = "-+ 01"[random_between(random, 0, 4)];
    random_text(random, the.a + 1, "0012345678901234567899..ex,", 18);
}

SUBJECT(trunc, bits_of(f(the.x)));
SUBJECT(floor, bits_of(f(the.x)));
SUBJECT(ceil, bits_of(f(the.x)));
SUBJECT(round, bits_of(f(the.x)));
SUBJECT(rint, bits_of(f(the.x)));
SUBJECT(nearbyint, bits_of(f(the.x)));
SUBJECT(fabs, bits_of(f(the.x)));
SUBJECT(sqrt, bits_of(f(the.x)));
SUBJECT(truncf, bits_of(f((float)the.x)));
SUBJECT(floorf, bits_of(f((float)the.x)));
SUBJECT(ceilf, bits_of(f((float)the.x)));
SUBJECT(roundf, bits_of(f((float)the.x)));
SUBJECT(rintf, bits_of(f((float)the.x)));
SUBJECT(fabsf, bits_of(f((float)the.x)));
SUBJECT(sqrtf, bits_of(f((float)the.x)));
SUBJECT(copysign, bits_of(f(the.x, the.y)));
SUBJECT(fmin, bits_of(f(the.x, the.y)));
SUBJECT(fmax, bits_of(f(the.x, the.y)));
SUBJECT(modf, bits_of(f(the.x, &the.y)));
SUBJECT(modff, bits_of(f((float)the.x, &the.z)));

static const Subject *const total_functions[] = {
    &subject_trunc,     &subject_floor,  &subject_ceil,  &subject_round,  &subject_rint,
    &subject_nearbyint, &subject_fabs,   &subject_sqrt,  &subject_truncf, &subject_floorf,
    &subject_ceilf,     &subject_roundf, &subject_rintf, &subject_fabsf,  &subject_sqrtf,
    &subject_copysign,  &subject_fmin,   &subject_fmax,  &subject_modf,   &subject_modff};

SUBJECT(fmod, bits_of(f(the.x, the.y)));
SUBJECT(pow, bits_of(f(the.x, the.y)));
SUBJECT(fmodf, bits_of(f((float)the.x, (float)the.y)));
SUBJECT(powf, bits_of(f((float)the.x, (float)the.y)));
SUBJECT(ldexp, bits_of(f(the.x, the.c)));
SUBJECT(ldexpf, bits_of(f((float)the.x, the.c)));
SUBJECT(frexp, bits_of(f(the.x, &the.d)));
SUBJECT(frexpf, bits_of(f((float)the.x, &the.d)));
SUBJECT(lround, f(the.x));
SUBJECT(lrint, f(the.x));
SUBJECT(llround, f(the.x));
SUBJECT(llrint, f(the.x));

static const Subject *const partial_functions[] = {
    &subject_fmod,   &subject_pow,    &subject_fmodf,   &subject_powf,
    &subject_ldexp,  &subject_ldexpf, &subject_frexp,   &subject_frexpf,
    &subject_lround, &subject_lrint,  &subject_llround, &subject_llrint};

static double random_double(Random *random) {
    static const double corners[] = {
        0,       0.5,     0.49999999999999994, 1.5,     2.5,     0x1p52 - 0.5, 0x1p52, 0x1p63,
        DBL_MAX, DBL_MIN, 3 * DBL_TRUE_MIN,    FLT_MAX, FLT_MIN, INFINITY,     NAN};
    double sign = random_between(random, 0, 2) ? 1 : -1;
    switch (random_between(random, 0, 4)) {
    case 0:
        return sign * PICK(random, corners);
    case 1: {
        double digits = (double)(random_next(random) >> 11);
        return sign * ldexp(digits, random_between(random, -90, 20));
    }
    case 2:
        return sign * random_between(random, 0, 100) / 4;
    default:
        return sign * random_between(random, 0, 12);
    }
}

static void generate_doubles(Random *random) {
    the.x = random_double(random);
    the.y = random_double(random);
    the.c = random_between(random, 0, 3) ? random_between(random, -70, 70)
                                         : random_between(random, -1200, 1200);
}

#define BIT_SUBJECT(name, Result, Type)                                                            \
    static Result native_##name(Type bits) {                                                       \
        return __builtin_##name(bits);                                                             \
    }                                                                                              \
    SUBJECT_LIKE(name, "__dwindle_builtin_" #name, native_##name, f((Type)the.integer))

BIT_SUBJECT(popcount, int, unsigned);
BIT_SUBJECT(popcountll, int, unsigned long long);
BIT_SUBJECT(parity, int, unsigned);
BIT_SUBJECT(parityl, int, unsigned long);
BIT_SUBJECT(clz, int, unsigned);
BIT_SUBJECT(clzll, int, unsigned long long);
BIT_SUBJECT(ctz, int, unsigned);
BIT_SUBJECT(ctzl, int, unsigned long);
BIT_SUBJECT(clrsb, int, int);
BIT_SUBJECT(clrsbll, int, long long);
BIT_SUBJECT(bswap16, uint16_t, uint16_t);
BIT_SUBJECT(bswap32, uint32_t, uint32_t);
BIT_SUBJECT(bswap64, uint64_t, uint64_t);
SUBJECT(ffs, f(the.d ? (int)the.integer : 0));
SUBJECT(ffsll, f(the.integer));
SUBJECT(htons, f((uint16_t)the.integer));
SUBJECT(ntohl, f((uint32_t)the.integer));

static const Subject *const bit_functions[] = {
    &subject_popcount, &subject_popcountll, &subject_parity,  &subject_parityl, &subject_clz,
    &subject_clzll,    &subject_ctz,        &subject_ctzl,    &subject_clrsb,   &subject_clrsbll,
    &subject_bswap16,  &subject_bswap32,    &subject_bswap64, &subject_ffs,     &subject_ffsll,
    &subject_htons,    &subject_ntohl};

/* The low half is never 0, for which some of the counts are undefined. */
static void generate_bits(Random *random) {
    uint64_t bits = random_next(random);
    bits >>= random_between(random, 0, 63);
    bits <<= random_between(random, 0, 31);
    bits = random_between(random, 0, 3) ? bits : ~bits;
    the.integer = (long long)((uint32_t)bits ? bits : bits | 0x80000000U);
    the.d = random_between(random, 0, 9);
}

static void test_clang_builtins(void) {
    uint32_t (*left)(uint32_t, uint32_t) = machine_symbol("__dwindle_builtin_rotateleft32");
    uint8_t (*right)(uint8_t, uint8_t) = machine_symbol("__dwindle_builtin_rotateright8");
    uint16_t (*reverse)(uint16_t) = machine_symbol("__dwindle_builtin_bitreverse16");
    EXPECT(left(0x80000001, 4) == 0x18 && left(5, 0) == 5 && left(5, 33) == 10);
    EXPECT(right(0x13, 1) == 0x89 && right(0x13, 8) == 0x13);
    EXPECT(reverse(0x0013) == 0xc800);
}

static void test_arithmetic(void) {
    EXPECT(MODEL(abs)(-3) == 3 && MODEL(labs)(4) == 4 && MODEL(llabs)(-INT64_MAX) == INT64_MAX);
    EXPECT(MODEL(div)(-7, 2).quot == -3 && MODEL(ldiv)(-7, 2).rem == -1);
}

#define CHECK_ALL(subjects, generate, percent)                                                     \
    for (int i = 0; i < COUNT_OF(subjects); i++)                                                   \
    oracle_check(subjects[i], generate, 2000, percent)

int main(void) {
    machine_load(PLAIN_MODELS);
    CHECK_ALL(integer_readers, generate_integer, 75);
    CHECK_ALL(fraction_readers, generate_fraction, 30);
    CHECK_ALL(total_functions, generate_doubles, 99);
    CHECK_ALL(partial_functions, generate_doubles, 12);
    CHECK_ALL(bit_functions, generate_bits, 99);
    test_clang_builtins();
    test_arithmetic();
    return expect_summary();
}
