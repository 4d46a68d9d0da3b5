/* Exact rationals as plain, immutable values: inline while they fit 64 bits, GMP beyond.
 * All zeroes is 0. Big values live in one store for the process, which is not thread-safe;
 * a long-lived process frees them with a scope. */
#ifndef DWINDLE_MATH_NUM_H
#define DWINDLE_MATH_NUM_H

#include "base/array.h"

#include <gmp.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum { DOMAIN_INTEGERS, DOMAIN_RATIONALS } Domain;

/* In lowest terms, and small whenever both parts are at most INT64_MAX in size. */
typedef struct {
    union {
        int64_t numerator;
        mpq_srcptr big;
    };
    int64_t denominator_less_one; /* -1 marks a big value */
} Num;

typedef ARRAY(Num) Nums;

/* Big values made between the two calls are freed by the second. Scopes nest. */
typedef struct {
    Arena *outer;
} NumScope;
NumScope num_scope_begin(void);
void num_scope_end(NumScope scope);
/* Ends it too, but leaves its values to `arena`. */
void num_scope_keep(NumScope scope, Arena *arena);

Num num_from_mpq(mpq_srcptr value);
Num num_from_mpz(mpz_srcptr value);
/* Sets the initialised `result`. */
void num_to_mpq(mpq_ptr result, Num value);
/* Reads "-12", "3/4" or "0.25"; false for anything else. */
bool num_parse(const char *text, size_t length, Num *result);
/* "-3" or "2/5". */
const char *num_string(Arena *arena, Num value);
/* Rounded, so only good for suggestions. */
double num_to_double(Num value);
/* False unless `value` is an integer that fits. */
bool num_to_int64(Num value, int64_t *result);

/* The general cases of the inline functions below. */
Num num_add_general(Num a, Num b);
Num num_multiply_general(Num a, Num b);
int num_compare_general(Num a, Num b);

static inline bool num_is_big(Num value) {
    return value.denominator_less_one < 0;
}

static inline Num num_of(int64_t value) {
    if (value == INT64_MIN)
        return num_add_general((Num){.numerator = -INT64_MAX}, (Num){.numerator = -1});
    return (Num){.numerator = value};
}

static inline int num_sign(Num value) {
    return num_is_big(value) ? mpq_sgn(value.big) : (value.numerator > 0) - (value.numerator < 0);
}

static inline bool num_is_zero(Num value) {
    return !value.denominator_less_one && !value.numerator;
}

/* Whether `value` equals `integer`, which is not INT64_MIN. */
static inline bool num_is(Num value, int64_t integer) {
    return !value.denominator_less_one && value.numerator == integer;
}

static inline Num num_add(Num a, Num b) {
    int64_t sum;
    if (a.denominator_less_one || b.denominator_less_one ||
        __builtin_add_overflow(a.numerator, b.numerator, &sum))
        return num_add_general(a, b);
    return num_of(sum);
}

static inline Num num_multiply(Num a, Num b) {
    int64_t product;
    if (a.denominator_less_one || b.denominator_less_one ||
        __builtin_mul_overflow(a.numerator, b.numerator, &product))
        return num_multiply_general(a, b);
    return num_of(product);
}

static inline Num num_negate(Num value) {
    if (num_is_big(value))
        return num_multiply_general(value, num_of(-1));
    value.numerator = -value.numerator;
    return value;
}

static inline Num num_subtract(Num a, Num b) {
    return num_add(a, num_negate(b));
}

/* -1, 0 or 1. */
static inline int num_compare(Num a, Num b) {
    if (a.denominator_less_one || b.denominator_less_one)
        return num_compare_general(a, b);
    return (a.numerator > b.numerator) - (a.numerator < b.numerator);
}

static inline bool num_equal(Num a, Num b) {
    return num_compare(a, b) == 0;
}

static inline bool num_less(Num a, Num b) {
    return num_compare(a, b) < 0;
}

/* `b` is not 0. */
Num num_divide(Num a, Num b);
Num num_abs(Num value);
Num num_min(Num a, Num b);
Num num_max(Num a, Num b);
bool num_is_integer(Num value);
Num num_floor(Num value);
Num num_ceiling(Num value);
Num num_truncate(Num value);
Num num_numerator(Num value);
Num num_denominator(Num value);
/* The largest g with a/g and b/g both integers, for fractions too. gcd(0, 0) is 0. */
Num num_gcd(Num a, Num b);
/* Of two positive numbers. */
Num num_lcm(Num a, Num b);
Num num_power_of_two(int exponent);
/* The size of the larger of numerator and denominator. */
int num_bits(Num value);
uint64_t num_hash(Num value);

#endif
