/* Promotions, the usual arithmetic conversions, and every place where C converts silently. */
#include <limits.h>
#include <stdint.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (__VA_ARGS__), __VERIFIER_ltl_step())

#define KIND(e) _Generic((e), char: 1, int: 2, unsigned: 3, long: 4, unsigned long: 5, \
                         long long: 6, unsigned long long: 7, float: 8, double: 9, default: 0)

static unsigned char narrow_result(int n) { return n; }
static long narrow_parameter(signed char c, unsigned short s) { return c * 100000L + s; }
static double widen_result(float f) { return f; }

int main(void) {
    char c = 'c';
    signed char minus = -1;
    unsigned char byte = 200;
    unsigned short half = 65535;
    unsigned word = 1;
    long wide = -1;
    int n = -7;

    SHOW(KIND(c) * 100 + KIND(+c) * 10 + KIND('c'));
    SHOW(KIND(word + wide) * 100 + KIND(1UL + 1LL) * 10 + KIND(byte << 1L));
    SHOW(KIND(2147483648) * 100 + KIND(0x80000000) * 10 + KIND(0x8000000000000000));
    SHOW(KIND(n ? c : c) * 100 + KIND((n, c)) * 10 + KIND(c = 1));
    SHOW(KIND(1.f + 1ULL) * 100 + KIND(n ? 1 : 1.0) * 10 + KIND(!wide));
    SHOW(minus < word);
    SHOW(wide < word);
    SHOW(byte + byte);
    SHOW(~byte);
    SHOW(-word);
    SHOW(-half);
    SHOW(n / 2u);
    SHOW(n % 3UL);
    SHOW(n ? minus : word);
    SHOW(n ? minus : wide);
    SHOW((unsigned long)minus >> 60);
    SHOW((long)(unsigned)minus);
    SHOW(half << 15);
    SHOW(word << 31 >> 31L);
    SHOW(INT_MIN / 2 % -3);

    /* A compound assignment computes in the common type, and its value is the stored one. */
    SHOW(byte += 100);
    SHOW(byte /= -2);
    SHOW(minus /= 2u);
    SHOW(minus >>= 1);
    SHOW(half++);
    SHOW(half--);
    SHOW(n %= 5u);
    SHOW(n *= 2.6);
    SHOW(n -= 0.5);
    SHOW(word -= 5000000000);
    SHOW(wide = byte = n = 1000);
    minus = 127;
    SHOW(++minus);

    SHOW(narrow_result(-2));
    SHOW(narrow_parameter(384, -1));
    SHOW(widen_result(16777217) == 16777216);
    SHOW((int)-2.99);
    SHOW((unsigned)-0.5);
    SHOW((unsigned long)1e19 / 10);
    SHOW((long)((double)ULONG_MAX / 4));
    SHOW((int *)(uintptr_t)&n == &n);
    SHOW((uintptr_t)(char *)-1 == UINTPTR_MAX);
    switch (byte) {
    case -24: SHOW(1); break;
    case 232: SHOW(2); break;
    }
    switch (word = -1) {
    case -1: SHOW(3); break;
    default: SHOW(4);
    }
    (void)n, (void)(void)0;
    return 0;
}
