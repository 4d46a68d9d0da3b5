/* sizeof, _Alignof and offsetof, and when the lengths of arrays are evaluated. */
#include <stddef.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (__VA_ARGS__), __VERIFIER_ltl_step())

struct cell { char tag; int values[3]; };
struct table { short count; struct cell cells[4][2]; struct { char a; long b; }; };
struct aligned { char c; _Alignas(32) char d; };
static int calls;

static int next(int n) { return calls++, n; }
static size_t row_size(int n, int rows[][n + 1]) { return n = 100, sizeof *rows; }
static int bound_has_effect(int n, char unused[n++]) { return n; }

int main(void) {
    int n = 3, i = 2;
    SHOW(sizeof(struct table) * 100 + _Alignof(struct table));
    SHOW(sizeof(struct aligned) * 100 + __alignof__(((struct aligned *)0)->d));
    SHOW(offsetof(struct table, cells[2][1].values[1]));
    SHOW(offsetof(struct table, b));
    SHOW(offsetof(struct table, cells[i][i - 1].values[next(2)]));
    SHOW((size_t)&((struct table *)0)->cells[1]);
    SHOW(sizeof(void) + sizeof main + sizeof(struct {}) + sizeof(int[0]));
    SHOW(sizeof next(1) + sizeof(n = 9) + sizeof(char){next(1)});
    SHOW(sizeof(0, "decays") * 100 + sizeof("stays"));
    SHOW(calls * 10 + n);

    int fixed[n][n + 1];
    n = 50;
    SHOW(sizeof fixed * 100 + sizeof fixed[0]);
    SHOW(sizeof fixed[i--]);
    SHOW(sizeof fixed[i--][0]);
    SHOW(i);
    (void)sizeof(char[next(5)][2]);
    (void)sizeof(char[2][next(5)]);
    SHOW(_Alignof(long[next(5)]));
    SHOW(calls);
    SHOW(&fixed[2] - &fixed[0]);
    SHOW((char *)(&fixed + 1) - (char *)fixed);

    typedef short line[next(n / 10)];
    n = 2;
    line first, second[n];
    __typeof__(second) third;
    SHOW(sizeof first * 10000 + sizeof second * 100 + sizeof third);
    SHOW(calls);

    int flat[12] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    int (*view)[n + 1] = (void *)flat;
    view++, view += 1;
    SHOW((*view)[1] * 100 + view[-1][0]);
    SHOW(((int (*)[next(4)])flat)[2][1]);
    SHOW(calls);
    SHOW(row_size(2, view));
    SHOW(bound_has_effect(1, "x"));
again:;
    char growing[n];
    growing[n - 1] = n;
    SHOW(sizeof growing + growing[n - 1]);
    if (++n < 5)
        goto again;
    char *scratch = __builtin_alloca(n);
    scratch[n - 1] = 6;
    SHOW(scratch[4]);
    return 0;
}
