/* Inline arithmetic must agree with GMP, above all where 64 bits end. */
#include "base/random.h"
#include "math/num.h"
#include "support/expect.h"

#include <string.h>

static Num parse(const char *text) {
    Num value = num_of(0);
    EXPECT(num_parse(text, strlen(text), &value));
    return value;
}

static Num boundary_integer(Random *random) {
    static const int exponents[] = {0, 1, 2, 31, 32, 62, 63, 64, 100};
    Num value = num_power_of_two(exponents[random_between(random, 0, 8)]);
    value = num_add(value, num_of(random_between(random, -2, 2)));
    return random_between(random, 0, 1) ? value : num_negate(value);
}

static Num boundary_value(Random *random) {
    Num numerator = boundary_integer(random);
    Num denominator = random_between(random, 0, 1) ? boundary_integer(random) : num_of(1);
    return num_is_zero(denominator) ? numerator : num_divide(numerator, denominator);
}

static void expect_same(Num actual, mpq_srcptr expected) {
    Num canonical = num_from_mpq(expected);
    EXPECT(num_equal(actual, canonical) && num_hash(actual) == num_hash(canonical));
}

static void test_against_gmp(void) {
    Random random = {1};
    mpq_t left;
    mpq_t right;
    mpq_t expected;
    mpq_inits(left, right, expected, NULL);
    for (int i = 0; i < 20000; i++) {
        NumScope scope = num_scope_begin();
        Num a = boundary_value(&random);
        Num b = boundary_value(&random);
        num_to_mpq(left, a);
        num_to_mpq(right, b);
        mpq_sub(expected, left, right);
        expect_same(num_subtract(a, b), expected);
        EXPECT(num_compare(a, b) == mpq_sgn(expected));
        mpq_mul(expected, left, right);
        expect_same(num_multiply(a, b), expected);
        if (!num_is_zero(b)) {
            mpq_div(expected, left, right);
            expect_same(num_divide(a, b), expected);
            EXPECT(num_is_integer(num_divide(a, num_gcd(a, b))));
        }
        mpq_set_ui(expected, 0, 1);
        mpz_fdiv_q(mpq_numref(expected), mpq_numref(left), mpq_denref(left));
        expect_same(num_floor(a), expected);
        mpz_tdiv_q(mpq_numref(expected), mpq_numref(left), mpq_denref(left));
        expect_same(num_truncate(a), expected);
        num_scope_end(scope);
    }
    mpq_clears(left, right, expected, NULL);
}

static void test_text(Arena *arena) {
    EXPECT_STRING(num_string(arena, parse("-0.250")), "-1/4");
    EXPECT_STRING(num_string(arena, parse(".5")), "1/2");
    EXPECT_STRING(num_string(arena, parse("010/4")), "5/2");
    EXPECT_STRING(num_string(arena, parse("18446744073709551617")), "18446744073709551617");
    EXPECT_STRING(num_string(arena, num_of(INT64_MIN)), "-9223372036854775808");
    static const char *const malformed[] = {"", "-", ".", "1/0", "1/", "/2", "1e3", "1.2.3", " 1"};
    for (size_t i = 0; i < sizeof malformed / sizeof *malformed; i++)
        EXPECT(!num_parse(malformed[i], strlen(malformed[i]), &(Num){0}));
}

int main(void) {
    Arena *arena = arena_new();
    test_against_gmp();
    test_text(arena);
    arena_delete(arena);
    return expect_summary();
}
