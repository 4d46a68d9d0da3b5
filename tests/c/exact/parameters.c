/* Parameters whose types are adjusted, old-style definitions, and typeof on both. */
#include <stdarg.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (__VA_ARGS__), __VERIFIER_ltl_step())

typedef int triple[3];
typedef int unary(int);
struct boxed { int items[3]; };

static unary negate, square;
static int negate(int n) { return -n; }
static int square(int n) { return n * n; }

static int walks(int a[static 2], triple t, int m[][3], int c[const 1]) {
    a++, t += 2, ++m;
    return *a * 1000 + *t * 100 + m[0][1] * 10 + *c;
}
static int sizes(triple t, int m[2][3], unary f) { return sizeof t * 10000 + sizeof *m * 100 + sizeof f; }
static int copies(triple t) {
    __typeof__(t) same = t;
    __auto_type deduced = t;
    __typeof__(&t) handle = &t;
    __typeof__(*t) element = same[1];
    ++*handle, deduced[2]++;
    return element * 100 + t[1] * 10 + sizeof same;
}
static int applies(int f(int), unary g, int (*h)(int)) {
    __typeof__(f) saved = f;
    f = g;
    return saved(2) * 100 + (*f)(3) * 10 + (***h)(1) + (&f != &g);
}
static unary *chooses(int which) { return which ? negate : &square; }
static int (*row_of(int m[][3], int i))[3] { return m + i; }
static int by_value(struct boxed b) { return b.items[1] += 10; }

int promoted();
int promoted(c, s, f, implicit) float f; short s; unsigned char c; { return c + s + f * 2 + implicit; }
static old_arrays(a, f, n) int a[]; int f(); register n; { return f(a[n]) + sizeof a; }
static long prototyped_later();
static int nothing() { return 4; }

static long rest(int count, ...) {
    va_list list;
    va_start(list, count);
    long sum = va_arg(list, int);
    sum += va_arg(list, double) * 4;
    sum += va_arg(list, int *)[1];
    sum += va_arg(list, unary *)(5);
    sum += va_arg(list, struct boxed).items[2];
    va_end(list);
    return sum + count;
}

int main(int count, char *arguments[]) {
    triple t = {1, 2, 3};
    int m[2][3] = {{4, 5, 6}, {7, 8, 9}};
    struct boxed b = {{1, 2, 3}};
    SHOW(walks(t, t, m, m[1]));
    SHOW(sizes(t, m, negate));
    SHOW(copies(t));
    SHOW(t[2]);
    SHOW(applies(negate, square, square));
    SHOW(chooses(0)(7) + (*chooses(1))(1));
    SHOW((*row_of(m, 1))[2]);
    SHOW(by_value(b) * 10 + b.items[1]);
    SHOW(promoted(257, 65538, 1.5f, (char)1));
    SHOW(old_arrays(t, square, 1));
    SHOW(prototyped_later((short)3, 2.5f));
    int (*unprototyped)() = square;
    SHOW(unprototyped((char)9) + nothing());
    SHOW(rest(5, (signed char)-1, 0.25f, t, square, b));
    __typeof__(t) whole = {9};
    __auto_type decayed = t;
    const __auto_type function = square;
    __typeof__(__typeof__(int *)[2]) pointers = {t, whole};
    __typeof__(t[0]++) unevaluated = 0;
    SHOW(sizeof whole * 100 + sizeof decayed + function(*pointers[1]) + t[0] + unevaluated);
    SHOW(sizeof arguments + sizeof count);
    return 0;
}

static long prototyped_later(int n, double d) { return n * d; }
