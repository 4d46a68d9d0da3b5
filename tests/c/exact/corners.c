/* What the generator does not write. */
#include <stddef.h>
#include <stdlib.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(e) (out = (e), __VERIFIER_ltl_step())

typedef unsigned char byte;
struct inner { char tag; long value; };
struct outer { int first; struct inner parts[2]; struct { short x; union { int y; unsigned z; }; }; };
static struct outer global = {1, {{2, 3}, {4, 5}}};
int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
int tentative;
int tentative;
enum { NEGATIVE = -3, NEXT };

old_style(a, b) char a; { return a + b; }
static int counter(void) { static int calls = 10; return calls++; }
static void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }
static int second(int a[], int n) { int *p = &n; return a[1] + *p + sizeof a; }
static int twice(int n) { return 2 * n; }
static int thrice(int n) { return 3 * n; }
static int (*const actions[])(int) = {twice, thrice};
static long copy(int n) {
    int to = 0, rounds = (n + 3) / 4;
    switch (n % 4) {
    case 0: do { to++;
    case 3: to++; __attribute__((fallthrough));
    case 2: to++;
    case 1: to++;
            } while (--rounds > 0);
    }
    return to;
}

int main(void) {
    int a = 1, b = 2, negative = -7;
    SHOW((byte)-a);
    SHOW(old_style(300, 1));
    SHOW(counter());
    SHOW(counter());
    swap(&a, &b);
    SHOW(10 * a + b);
    SHOW(global.parts[1].value + global.parts[0].tag);
    global.x = 8, global.y = 9;
    SHOW(global.x * 100 + global.y + global.first);
    SHOW(offsetof(struct outer, parts[1].value));
    SHOW(grid[1][2] + *grid[1] + (*grid)[1]);
    SHOW(&grid[1][1] - &grid[0][0]);
    SHOW(second(grid[1], 1));
    SHOW(NEXT + tentative);
    SHOW(actions[b](5) + (*actions[0])(1));
    SHOW(copy(7));
    SHOW(negative / 2 * 10 + negative % 2);
    SHOW(negative >> 1);
    SHOW(negative < 1u);
    SHOW(abs(negative));
    SHOW((int)2.9);
    SHOW(_Generic(a, int: 1, default: 2L));
    SHOW(__builtin_choose_expr(0, a, b) + __builtin_expect(a, 0));
    SHOW(((struct inner){6, 7}).value);
    SHOW(sizeof(a++) + a);
    SHOW('\xff' + sizeof "abc");
    SHOW((long long)((__int128)a * 4000000000000000000 * 4 / 16));
    __typeof__(a) same = {4};
    SHOW(same);
    int *block = calloc(2, sizeof *block);
    block[1] += 3;
    SHOW(block[0] + block[1]);
    _Bool truth = 256;
    truth--, truth--;
    SHOW(truth);
    struct inner one = global.parts[0], *p = &one;
    SHOW(p->value++);
}
