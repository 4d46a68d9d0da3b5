/* Complex numbers. */
#include <complex.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (__VA_ARGS__), __VERIFIER_ltl_step())
#define BOTH(z) (kept = (z), SHOW(creal(kept) * 1000), SHOW(cimag(kept) * 1000))

static double complex kept, start = 1.5 - 2.0 * I, table[3] = {1, {2.0 * I}};

static float complex twice(float complex z) { return z + z; }

int main(void) {
    double complex z = 3 + 4 * I, w = {2};
    BOTH(z * z - start);
    BOTH(-z + ~w + +z * 2);
    BOTH(1 - z / 2);
    BOTH(conj(z) * I);
    BOTH(twice(z));
    BOTH(table[0] + table[1] + table[2]);
    BOTH(__builtin_complex(1.0, -0.5));
    BOTH(w ?: z);
    BOTH(z *= z);
    BOTH(z += 0.25f);
    BOTH(z++);
    BOTH(--z);
    float complex narrow = 16777216;
    BOTH(narrow += 1.0);
    double real = 2;
    SHOW(real *= z);
    SHOW((z == z) + 2 * (w == 2) + 4 * (2 != w) + 8 * (z != creal(z)));
    SHOW(!(2 * I) + 2 * (_Bool)(2 * I) + 4 * (int)(2 * I) + 8 * (w && z));
    __imag__ w = 7;
    BOTH(w);

    int rounds = 0;
    for (z = 0; creal(z * conj(z)) < 4; z = z * z + (0.3 + 0.6 * I))
        rounds++;
    SHOW(rounds);
}
