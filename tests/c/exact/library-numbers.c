/* The models of math.h, and those that count bits. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (long long)(__VA_ARGS__), __VERIFIER_ltl_step())

static void show_real(double value) {
    long long bits;
    memcpy(&bits, &value, sizeof bits);
    SHOW(bits);
}

int main(void) {
    static const double reals[] = {0.0, -0.0, 0.5, -1.5, 2.5, 1234.567, -1e15, 1e-3};
    for (int i = 0; i < 8; i++) {
        double x = reals[i], whole;
        int exponent;
        show_real(floor(x)), show_real(ceil(x)), show_real(round(x)), show_real(rint(x));
        show_real(truncf((float)x)), show_real(sqrt(fabs(x))), show_real(copysign(3, x));
        show_real(fmod(x, 0.7)), show_real(fmax(x, 1)), show_real(ldexp(x, -3));
        show_real(frexp(x, &exponent)), SHOW(exponent), show_real(modf(x, &whole));
        show_real(whole), SHOW(lround(x)), SHOW(llrint(x)), show_real(pow(i - 3, i));
        SHOW(!isnan(x / x)), SHOW(!isinf(1 / x)), SHOW(!signbit(x));
    }
    for (unsigned long long bits = 1; bits < 1ULL << 60; bits = bits * 1237 + 12) {
        SHOW(__builtin_popcountll(bits)), SHOW(__builtin_clzll(bits)), SHOW(__builtin_ctzll(bits));
        SHOW(__builtin_parity((unsigned)bits)), SHOW(ffs((int)bits)), SHOW(__builtin_bswap64(bits));
        SHOW(htonl((unsigned)bits)), SHOW(ntohs((unsigned short)bits));
    }
    SHOW(div(-7, 2).quot), SHOW(ldiv(-7, 2).rem), SHOW(labs(-5));
}
