/* How long objects live, how they are aligned, and the sizes of types of variable length. */
#include <stdint.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (__VA_ARGS__), __VERIFIER_ltl_step())
#define MUST_BE_ZERO(condition) ((void)sizeof(char[1 - 2 * !!(condition)]))

typedef char Block[4] __attribute__((aligned(8)));
struct device { int plain; volatile int status; struct { volatile char data[2]; } port; };

static int outlives_its_scope(void) {
    int *seen = 0;
again:
    if (seen)
        return *seen;
    int later = 5;
    seen = &later;
    goto again;
}

static void sizes(int n, char m) {
    typedef int Row[n];
    int row[n];
    n++;
    SHOW(sizeof(int[n]));
    SHOW(sizeof(Row[n][2]));
    SHOW(sizeof(const Row));
    SHOW(sizeof(char[n++][m + 1][2]));
    SHOW(sizeof(char *[2][n]));
    SHOW(sizeof(char(*[n])[m]));
    SHOW(sizeof(struct { int a[5]; }[n]));
    SHOW(sizeof(__typeof__(row)[n]));
    SHOW(sizeof(int[sizeof(char[n])]));
    MUST_BE_ZERO(n < 0);
    int(*(*maker)(void))[n++];
    SHOW(n);
}

static void alignments(void) {
    static _Alignas(64) struct { int a; } wide, twin;
    char bytes[4] __attribute__((aligned(16)));
    Block block;
    twin = wide;
    SHOW(((uintptr_t)&wide & 63) + twin.a);
    SHOW((uintptr_t)bytes % 16);
    SHOW((uintptr_t)block & 7);
}

/* libclang lists these loops in another order than the text. */
static void loops_in_operands(int n) {
    int grid[({ for (; n < 1;) n++; 2; })][({ int k; for (k = 7;;) if (k++ > 6) break; k; })];
    SHOW(sizeof grid[0]);
    __atomic_store_n(&grid[0][0], ({ int k; for (k = 7;;) if (k++ > 6) break; k; }),
                     ({ for (; n < 1;) n++; __ATOMIC_SEQ_CST; }));
    SHOW(grid[0][0]);
    static int folded = __builtin_constant_p(n) ? n : 5;
    SHOW(folded);
    SHOW(__builtin_choose_expr(__builtin_constant_p(n), 1, 2));
}

int main(void) {
    SHOW(outlives_its_scope());
    sizes(3, 5);
    alignments();
    loops_in_operands(0);

    struct device first = {1, 2, {{3, 4}}}, copy = first;
    SHOW(copy.plain + copy.status * 10 + copy.port.data[1] * 100);

    static const long double tenth = 0.1L;
    SHOW(tenth == 0.1L);
    double real = 1;
    *&__real__ real = 4;
    SHOW(real);
    SHOW(__atomic_always_lock_free(sizeof(int), 0));

    switch ((unsigned __int128)-1) {
    case -1:
        SHOW(1);
    }
}
