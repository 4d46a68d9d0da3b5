/* Enumerations, whose types the compiler chooses, and _Bool, which does not wrap. */
#include <stdbool.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (__VA_ARGS__), __VERIFIER_ltl_step())

enum plain { ZERO, ONE, TEN = 10, ELEVEN, AGAIN = ONE, SUM = TEN + ELEVEN, };
enum negative { BELOW = -2, NEXT };
enum large { HUGE = 0x100000000, AFTER };
enum top { TOP = 0x80000000 };
enum __attribute__((packed)) tiny { LITTLE = 200 };
enum __attribute__((packed)) tiny_signed { LESS = -1, MORE = 200 };
struct flags { enum plain kind : 5; enum negative sign : 2; bool set : 1; bool whole; };
static bool from_address = &out, from_fraction = 0.25;

static bool as_truth(long n) { return n; }
static int takes_truth(bool b) { return b; }

int main(void) {
    enum plain p = ZERO;
    enum negative n = BELOW;
    enum tiny t = LITTLE;
    SHOW(ELEVEN * 1000 + AGAIN * 100 + SUM);
    SHOW(p - 1 < 0);
    SHOW(ZERO - 1 < 0);
    SHOW(n - 1 < 0);
    SHOW(--p);
    SHOW(n *= 50);
    SHOW(t += 100);
    SHOW(AFTER);
    SHOW(-TOP);
    SHOW(sizeof(enum large) * 1000 + sizeof t * 100 + sizeof LITTLE * 10 + sizeof(enum tiny_signed));
    SHOW((enum tiny_signed)40000);
    {
        enum { ONE = ONE + 5, SIX = ONE };
        SHOW(SIX);
        SHOW(sizeof(enum { IN_SIZEOF = 9 }) + IN_SIZEOF);
    }
    SHOW(ONE);
    struct flags f = {SUM, NEXT, 2, 256};
    SHOW(f.kind * 1000 + f.sign * 100 + f.set * 10 + f.whole);
    SHOW(f.set += 1);
    SHOW(f.set ^= 3);

    bool b = false;
    SHOW(b--);
    SHOW(b);
    SHOW(--b);
    b++, b++;
    SHOW(b);
    SHOW(b <<= 8);
    SHOW(b &= 2);
    SHOW(b += 0.1);
    SHOW(b /= 2);
    SHOW(~b);
    SHOW((bool)0x100000000 + (bool)-0.0 + (bool)"" + (bool)(void *)0 + (bool)main);
    SHOW(from_address + from_fraction);
    SHOW(as_truth(1L << 40) + takes_truth(512));
    SHOW(*(unsigned char *)&f.whole);
    return 0;
}
