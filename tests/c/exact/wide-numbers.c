/* __int128, long double, and the edges of floating point. */
#include <float.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (__VA_ARGS__), __VERIFIER_ltl_step())

typedef unsigned __int128 huge;
static huge folded = (huge)1 << 100 | 5;
static long double third = 1.0L / 3;
struct mixed { char tag; __int128 number; long double real; };

static void show_huge(huge n) { SHOW(n >> 64), SHOW(n); }
static long double halve(long double x) { return x / 2; }

int main(void) {
    huge product = (huge)0xfedcba9876543210 * 0x123456789abcdef1;
    __int128 negative = -(__int128)folded;
    show_huge(product);
    show_huge(product * product);
    show_huge(product / 1000000007 % folded);
    show_huge(negative / 7);
    show_huge(negative >> 70);
    show_huge(~folded ^ -1);
    SHOW((negative < 0) * 100 + (negative < folded) * 10 + !(folded << 126 << 2));
    SHOW((_Bool)(folded - 5));
    show_huge(1e30);
    SHOW((double)folded == 0x1p100);
    switch (folded) {
    case 5: SHOW(1); break;
    default: SHOW(2);
    }

    struct mixed mixed = {1, -1, 2.5}, copy = mixed;
    SHOW(sizeof mixed + copy.number + copy.real * 2);
    long double exact = 0x7fffffffffffffff;
    SHOW(exact - 2);
    SHOW(halve(exact - 1));
    SHOW(third * 0x1p62L);
    SHOW((double)third == third);
    SHOW(1 + LDBL_EPSILON > 1);

    double zero = 0, infinite = 1 / zero, nan = zero / zero, tiny = DBL_MIN;
    float single = 16777216;
    SHOW((nan == nan) * 1000 + (nan != nan) * 100 + (nan < 1) * 10 + (nan >= 1));
    SHOW(!(nan < 1) * 100 + !nan * 10 + (nan ? 1 : 0));
    SHOW((-zero == zero) * 10 + (1 / -zero < 0));
    SHOW((infinite > DBL_MAX) * 10 + (infinite == __builtin_inf()));
    SHOW(!!__builtin_isnan(infinite - infinite) * 10 + !!__builtin_signbit(-zero));
    SHOW(__builtin_isunordered(nan, 1) * 10 + __builtin_isless(zero, 1));
    SHOW((tiny / 4 > 0) * 10 + ((float)tiny > 0));
    SHOW(++single);
    SHOW(single += 3);
    SHOW((0.1f == 0.1) * 10 + (0.1 + 0.2 == 0.3));
    SHOW((float)0x7fffffbfffffffff == (float)(double)0x7fffffbfffffffff);
    SHOW(__builtin_fabs(-2.5) * 2);
    return 0;
}
