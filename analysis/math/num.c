#include "math/num.h"

#include "base/map.h"

#include <assert.h>
#include <string.h>

_Static_assert(sizeof(long) == sizeof(int64_t) && sizeof(mp_limb_t) == sizeof(uint64_t),
               "small numbers pass to GMP as one long or one limb");

__extension__ typedef __int128 Wide;

static Arena *store;

NumScope num_scope_begin(void) {
    NumScope scope = {store};
    store = NULL;
    return scope;
}

void num_scope_end(NumScope scope) {
    arena_delete(store);
    store = scope.outer;
}

void num_scope_keep(NumScope scope, Arena *arena) {
    if (store)
        arena_adopt(arena, store);
    store = scope.outer;
}

static int64_t small_denominator(Num value) {
    return value.denominator_less_one + 1;
}

static uint64_t magnitude(int64_t value) {
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

static int64_t small_gcd(int64_t first, int64_t second) {
    uint64_t a = magnitude(first);
    uint64_t b = magnitude(second);
    if (a == 1 || b == 1)
        return 1;
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return (int64_t)a;
}

static bool is_small(Wide value) {
    return -INT64_MAX <= value && value <= INT64_MAX;
}

static Num small_fraction(int64_t numerator, int64_t denominator) {
    return (Num){.numerator = numerator, .denominator_less_one = denominator - 1};
}

/* Any value as a read-only GMP rational, without allocating. */
typedef struct {
    mpq_t rational;
    mp_limb_t limbs[2];
} View;

static mpq_srcptr view(View *room, Num value) {
    if (num_is_big(value))
        return value.big;
    *room = (View){.limbs = {magnitude(value.numerator), (mp_limb_t)small_denominator(value)}};
    mpz_roinit_n(mpq_numref(room->rational), &room->limbs[0], num_sign(value));
    mpz_roinit_n(mpq_denref(room->rational), &room->limbs[1], 1);
    return room->rational;
}

/* Where GMP puts a result before it is stored. */
static mpq_ptr accumulator(void) {
    static mpq_t value;
    static bool is_ready;
    if (!is_ready)
        mpq_init(value);
    is_ready = true;
    return value;
}

static void store_integer(mpz_ptr copy, mpz_srcptr value) {
    const mp_limb_t *limbs = ARENA_COPY(store, mp_limb_t, mpz_limbs_read(value), mpz_size(value));
    mpz_roinit_n(copy, limbs, mpz_sgn(value) * (mp_size_t)mpz_size(value));
}

static bool has_small_size(mpz_srcptr value) {
    return mpz_size(value) <= 1 && mpz_getlimbn(value, 0) <= INT64_MAX;
}

static Num from_parts(mpz_srcptr numerator, mpz_srcptr denominator) {
    if (has_small_size(numerator) && has_small_size(denominator))
        return small_fraction(mpz_get_si(numerator), mpz_get_si(denominator));
    if (!store)
        store = arena_new();
    mpq_ptr copy = arena_alloc(store, 1, sizeof(mpq_t));
    store_integer(mpq_numref(copy), numerator);
    store_integer(mpq_denref(copy), denominator);
    return (Num){.big = copy, .denominator_less_one = -1};
}

Num num_from_mpq(mpq_srcptr value) {
    return from_parts(mpq_numref(value), mpq_denref(value));
}

Num num_from_mpz(mpz_srcptr value) {
    View one;
    return from_parts(value, mpq_denref(view(&one, num_of(1))));
}

void num_to_mpq(mpq_ptr result, Num value) {
    View room;
    mpq_set(result, view(&room, value));
}

static Num apply(void (*operation)(mpq_ptr, mpq_srcptr, mpq_srcptr), Num a, Num b) {
    View left;
    View right;
    operation(accumulator(), view(&left, a), view(&right, b));
    return num_from_mpq(accumulator());
}

Num num_add_general(Num a, Num b) {
    if (num_is_big(a) || num_is_big(b))
        return num_is_zero(a) ? b : num_is_zero(b) ? a : apply(mpq_add, a, b);
    int64_t common = small_gcd(small_denominator(a), small_denominator(b));
    int64_t a_rest = small_denominator(a) / common;
    int64_t b_rest = small_denominator(b) / common;
    Wide numerator = (Wide)a.numerator * b_rest + (Wide)b.numerator * a_rest;
    Wide denominator = (Wide)a_rest * small_denominator(b);
    if (!is_small(numerator) || !is_small(denominator))
        return apply(mpq_add, a, b);
    int64_t divisor = small_gcd((int64_t)numerator, common);
    return small_fraction((int64_t)numerator / divisor, (int64_t)denominator / divisor);
}

Num num_multiply_general(Num a, Num b) {
    if (num_is_big(a) || num_is_big(b))
        return num_is(a, 1) ? b : num_is(b, 1) ? a : apply(mpq_mul, a, b);
    int64_t first = small_gcd(a.numerator, small_denominator(b));
    int64_t second = small_gcd(b.numerator, small_denominator(a));
    Wide numerator = (Wide)(a.numerator / first) * (b.numerator / second);
    Wide denominator = (Wide)(small_denominator(a) / second) * (small_denominator(b) / first);
    if (!is_small(numerator) || !is_small(denominator))
        return apply(mpq_mul, a, b);
    return small_fraction((int64_t)numerator, (int64_t)denominator);
}

int num_compare_general(Num a, Num b) {
    if (num_is_big(a) || num_is_big(b)) {
        View left;
        View right;
        int order = mpq_cmp(view(&left, a), view(&right, b));
        return (order > 0) - (order < 0);
    }
    Wide left = (Wide)a.numerator * small_denominator(b);
    Wide right = (Wide)b.numerator * small_denominator(a);
    return (left > right) - (left < right);
}

Num num_divide(Num a, Num b) {
    assert(!num_is_zero(b));
    if (num_is_big(b))
        return apply(mpq_div, a, b);
    return num_multiply(
        a, small_fraction(num_sign(b) * small_denominator(b), (int64_t)magnitude(b.numerator)));
}

Num num_abs(Num value) {
    return num_sign(value) < 0 ? num_negate(value) : value;
}

Num num_min(Num a, Num b) {
    return num_less(b, a) ? b : a;
}

Num num_max(Num a, Num b) {
    return num_less(a, b) ? b : a;
}

bool num_is_integer(Num value) {
    return num_is_big(value) ? mpz_cmp_ui(mpq_denref(value.big), 1) == 0
                             : value.denominator_less_one == 0;
}

Num num_floor(Num value) {
    if (num_is_integer(value))
        return value;
    if (!num_is_big(value))
        return num_of(value.numerator / small_denominator(value) - (value.numerator < 0));
    mpz_fdiv_q(mpq_numref(accumulator()), mpq_numref(value.big), mpq_denref(value.big));
    return num_from_mpz(mpq_numref(accumulator()));
}

Num num_ceiling(Num value) {
    return num_is_integer(value) ? value : num_add(num_floor(value), num_of(1));
}

Num num_truncate(Num value) {
    return num_sign(value) < 0 ? num_ceiling(value) : num_floor(value);
}

Num num_numerator(Num value) {
    return num_is_big(value) ? num_from_mpz(mpq_numref(value.big)) : num_of(value.numerator);
}

Num num_denominator(Num value) {
    return num_is_big(value) ? num_from_mpz(mpq_denref(value.big))
                             : num_of(small_denominator(value));
}

/* In lowest terms, gcd(p/q, r/s) = gcd(p, r) / lcm(q, s). */
static void rational_gcd(mpq_ptr result, mpq_srcptr a, mpq_srcptr b) {
    mpz_gcd(mpq_numref(result), mpq_numref(a), mpq_numref(b));
    mpz_lcm(mpq_denref(result), mpq_denref(a), mpq_denref(b));
}

Num num_gcd(Num a, Num b) {
    if (a.denominator_less_one || b.denominator_less_one)
        return apply(rational_gcd, a, b);
    return num_of(small_gcd(a.numerator, b.numerator));
}

Num num_lcm(Num a, Num b) {
    return num_multiply(num_divide(a, num_gcd(a, b)), b);
}

Num num_power_of_two(int exponent) {
    assert(exponent >= 0);
    mpq_set_ui(accumulator(), 1, 1);
    mpq_mul_2exp(accumulator(), accumulator(), (mp_bitcnt_t)exponent);
    return num_from_mpq(accumulator());
}

int num_bits(Num value) {
    if (!num_is_big(value))
        return 64 -
               __builtin_clzll(magnitude(value.numerator) | magnitude(small_denominator(value)));
    size_t above = mpz_sizeinbase(mpq_numref(value.big), 2);
    size_t below = mpz_sizeinbase(mpq_denref(value.big), 2);
    return (int)(above > below ? above : below);
}

uint64_t num_hash(Num value) {
    if (!num_is_big(value))
        return hash_combine((uint64_t)value.numerator, (uint64_t)value.denominator_less_one);
    uint64_t hash = (uint64_t)num_sign(value);
    mpz_srcptr parts[] = {mpq_numref(value.big), mpq_denref(value.big)};
    for (int i = 0; i < 2; i++)
        hash = hash_bytes(hash, mpz_limbs_read(parts[i]), mpz_size(parts[i]) * sizeof(mp_limb_t));
    return hash;
}

double num_to_double(Num value) {
    return num_is_big(value) ? mpq_get_d(value.big)
                             : (double)value.numerator / (double)small_denominator(value);
}

bool num_to_int64(Num value, int64_t *result) {
    View room;
    mpz_srcptr integer = mpq_numref(view(&room, value));
    if (!num_is_integer(value) || !mpz_fits_slong_p(integer))
        return false;
    *result = mpz_get_si(integer);
    return true;
}

const char *num_string(Arena *arena, Num value) {
    View room;
    mpq_srcptr rational = view(&room, value);
    size_t size =
        mpz_sizeinbase(mpq_numref(rational), 10) + mpz_sizeinbase(mpq_denref(rational), 10) + 3;
    return mpq_get_str(ARENA_NEW(arena, char, size), 10, rational);
}

static size_t count_digits(const char *text, size_t length) {
    size_t count = 0;
    while (count < length && text[count] >= '0' && text[count] <= '9')
        count++;
    return count;
}

static Num digits_value(const char *digits, size_t count) {
    enum { DIGITS_THAT_FIT = 18 };
    if (count <= DIGITS_THAT_FIT) {
        int64_t value = 0;
        for (size_t i = 0; i < count; i++)
            value = 10 * value + (digits[i] - '0');
        return num_of(value);
    }
    Arena *scratch = arena_new();
    mpz_set_str(mpq_numref(accumulator()), arena_string(scratch, digits, count), 10);
    arena_delete(scratch);
    return num_from_mpz(mpq_numref(accumulator()));
}

bool num_parse(const char *text, size_t length, Num *result) {
    size_t start = length > 0 && text[0] == '-';
    size_t end = start + count_digits(text + start, length - start);
    Num value = digits_value(text + start, end - start);
    size_t rest = end < length ? count_digits(text + end + 1, length - end - 1) : 0;
    if (end - start + rest == 0 || (end < length && end + 1 + rest < length))
        return false;
    if (end < length) {
        Num second = digits_value(text + end + 1, rest);
        if (text[end] == '.') {
            mpz_ui_pow_ui(mpq_numref(accumulator()), 10, rest);
            Num scale = num_from_mpz(mpq_numref(accumulator()));
            value = num_add(value, num_divide(second, scale));
        } else if (text[end] == '/' && end > start && !num_is_zero(second)) {
            value = num_divide(value, second);
        } else {
            return false;
        }
    }
    *result = start ? num_negate(value) : value;
    return true;
}
