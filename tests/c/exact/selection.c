/* Operands that are chosen while compiling, evaluated once, or never. */
#include <stddef.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (__VA_ARGS__), __VERIFIER_ltl_step())

#define IS_CONSTANT(e) (sizeof(int) == sizeof *(1 ? (void *)((e) * 0L) : (int *)1))
static int calls;

static int next(int n) { return calls++, n; }
static int twice(int n) { return 2 * n; }
static long thrice(long n) { return 3 * n; }

int main(void) {
    int a = 1, b = 2, items[3] = {10, 20, 30}, *p = items, *null = NULL;
    const short fixed = 3;
    struct { int x; } s = {4};

    SHOW(_Generic(next(0), long: next(1), default: next(2), int: next(3)) * 10);
    SHOW(_Generic(a, default: a, long: b) * 10 + _Generic(1L, default: a, long: b));
    SHOW(_Generic(a, char: 1, int: 2, long: 3) * 10 + _Generic(1L, char: a, int: b, long: a));
    SHOW(_Generic(fixed, short: 1, default: 2) * 10 + _Generic(&fixed, short *: 1, const short *: 2));
    SHOW(_Generic(items, int *: 1, default: 2) * 10 + _Generic(&items, int (*)[3]: 1, default: 2));
    SHOW(_Generic("", char *: 1, default: 2) * 10 + _Generic(twice, int (*)(int): 1, default: 2));
    SHOW(_Generic((char)0, signed char: 1, unsigned char: 2, char: 3));
    SHOW(_Generic(1L, int: twice, long: thrice)(5));
    _Generic(0.0, double: b, float: a) += 5;
    __builtin_choose_expr(sizeof(int) == 4, a, b)++;
    SHOW(a * 10 + b);
    SHOW(__builtin_choose_expr(0, next(1), s).x + __builtin_choose_expr(2 > 1, items, 0.5)[1]);
    SHOW(sizeof __builtin_choose_expr(1, (char)0, 0L));
    SHOW(__builtin_types_compatible_p(const int, int) * 100 +
         __builtin_types_compatible_p(long, long long) * 10 +
         __builtin_types_compatible_p(int[], __typeof__(items)));
    SHOW(__builtin_constant_p(3 * 4) * 10 + __builtin_constant_p(next(1)));
    SHOW(IS_CONSTANT(5) * 10 + IS_CONSTANT(a));
    _Static_assert(sizeof items == 12, "a declaration that does nothing");
    SHOW(calls);

    SHOW(next(7) ?: next(8));
    SHOW(next(0) ?: next(0) ?: 9L);
    SHOW((unsigned char)(a + 254) ?: -1);
    SHOW(*(null ?: p++ ?: &a));
    SHOW((0.5 ?: 2) * 4);
    SHOW((0 && next(1)) + (1 || next(1)) + (next(0) && 1 / (a - 2)) + (null && *null));
    SHOW((next(1), 0) ? 1 : (next(1), 2));
    SHOW(__builtin_expect(next(5), 1) + __extension__ next(1));
    SHOW(calls);

    items[next(0)] += 5;
    (*p++)++;
    SHOW(*p-- -= 1);
    SHOW(items[0] * 10000 + items[1] * 100 + items[2]);
    SHOW(&*null == NULL);
    SHOW(&items[3] - &*p);
    SHOW((char *)((void *)p + 4) - (char *)items);
    SHOW(calls);
    return 0;
}
