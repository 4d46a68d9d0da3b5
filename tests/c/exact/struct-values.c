/* Structs and unions as values: operands, temporaries, and casts to unions. */
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (__VA_ARGS__), __VERIFIER_ltl_step())

struct pair { int a, b; };
struct big { long items[5]; struct pair pair; unsigned bits : 3; };
struct empty {};
union any { int whole; double real; char *text; struct pair pair; };
typedef union { int *signed_one; unsigned *unsigned_one; } either __attribute__((transparent_union));
static struct pair global = {1, 2};

static struct pair make(int a, int b) { return (struct pair){a, b}; }
static struct pair swapped(const struct pair *p) { struct pair r; r.a = p->b, r.b = p->a; return r; }
static struct big count_from(long n) { return (struct big){{n, n + 1, n + 2}, global, n}; }
static int digits(struct pair p) { return p.a * 10 + p.b; }
static int clobbers(struct pair p) { global.a = 9; return p.a; }
static struct empty passes(struct empty e, int *n) { return ++*n, e; }
static struct pair fibonacci(int n) { return n ? ({ struct pair p = fibonacci(n - 1); make(p.b, p.a + p.b); }) : make(0, 1); }
static int whole_of(union any u) { return u.whole; }
static int reads(either e) { return *e.signed_one; }
static void nothing(int *n) { return (void)++*n; }

int main(void) {
    struct pair p = {3, 4}, q = {5, 6}, r, all[2];
    int n = 0;
    SHOW((n ? p : q).a);
    SHOW((n++, p).b);
    SHOW((r = q).b);
    SHOW(digits(all[0] = all[1] = n ? make(7, 8) : p));
    SHOW(digits(n > 1 ? p : n ? (n++, q) : r));
    SHOW((n ? &p : &q)->a++);
    SHOW(({ struct pair t = p; t.b = 0; t; }).a);
    SHOW(digits((struct pair)p));
    p = swapped(&p), q = swapped(&q);
    SHOW(digits(p) * 100 + digits(q));
    p = *&p;
    SHOW(clobbers(global) * 10 + p.a);
    SHOW(count_from(10).items[n]);
    SHOW(*count_from(20).items + count_from(30).pair.a + count_from(15).bits);
    SHOW((n ? count_from(1) : count_from(2)).items[1]);
    SHOW(sizeof count_from(n++).items + n);
    SHOW(fibonacci(10).a);
    make(n++, 0);
    (void)(n ? p : q);
    struct empty e = passes((struct empty){}, &n);
    n ? nothing(&n) : (void)passes(e, &n);
    SHOW(n);
    struct big one = count_from(5), two = one;
    one.items[0] = one.pair.b = 0;
    SHOW(two.items[0] * 10 + two.pair.b + two.items[4]);

    SHOW(whole_of((union any)n));
    SHOW(((union any)2.5).real * 2);
    SHOW(((union any)q).pair.b);
    union any u = (union any)(char *)"text", v = u;
    SHOW(v.text[1]);
    u.pair = q;
    SHOW(u.whole);
    unsigned positive = 12;
    SHOW(reads(&n) * 100 + reads(&positive));
    return 0;
}
