/* Syntax that comes from macros, where the tokens at a place do not show what is there. */
#include <assert.h>
#include <iso646.h>
#include <stddef.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (__VA_ARGS__), __VERIFIER_ltl_step())

#define APPLY(a, operator, b) a operator b
#define BEFORE(operator, a) operator a
#define AFTER(a, operator) a operator
#define PASTE(a, b) a##b
#define NOTHING
#define SEMICOLON ;
#define LOOP(start, test, step) for (start; test; step)
#define FOREVER for (;;)
#define ONLY_STEP(step) for (NOTHING; NOTHING; step)
#define HEADER(...) (__VA_ARGS__)
#define UNLESS(test) if (test) {} else
#define BEGIN {
#define END }
#define MEMBER(object, access, name) object access name
#define SET(name, ...) .name = __VA_ARGS__
#define SPAN(low, high) low ... high
#define OR_ELSE(a, b) (a ?: b)
#define KIND(e) _Generic(e, TYPES)
#define TYPES int: 1, long: 2, default: 3
#define MEASURE(how, what) how(what)
#define LARGER(a, b) ({ __auto_type a_ = (a); __typeof__(b) b_ = (b); a_ > b_ ? a_ : b_; })
#define OWNER(p, type, member) ((type *)((char *)(p) - offsetof(type, member)))
#define COLOURS(X) X(red, 1, +) X(green, 2, *) X(blue, 3, <<)
#define AS_ENUM(name, n, operator) name = n,
#define AS_FUNCTION(name, n, operator) static int with_##name(int x) { return x operator n; }
#define AS_CASE(name, n, operator) case name: return with_##name(x);
#define OPTIONS(...) total((struct options){.scale = 1, ##__VA_ARGS__})

enum colour { COLOURS(AS_ENUM) };
COLOURS(AS_FUNCTION)
struct options { int scale, offset, items[4]; };

static int dispatch(enum colour colour, int x) { switch (colour) { COLOURS(AS_CASE) } return 0; }
static int total(struct options o) { return o.scale * (o.items[1] + o.items[3]) + o.offset; }

int main(void) <%
    int i = 0, n = 7, items<:2:> = <%1, 2%>;
    SHOW(APPLY(n, -, 2) * APPLY(n, %, 4));
    SHOW(APPLY(n, PASTE(<, <=), 1));
    SHOW(APPLY(n, and, not i) + (n bitand compl 2) + (n xor 1));
    SHOW(BEFORE(--, n));
    SHOW(AFTER(n, --));
    SHOW(BEFORE(-, BEFORE(~, BEFORE(*, BEFORE(&, n)))));
    SHOW(n /* - */ + /* * */ items<:1:>);

    LOOP(i = 0, i < 2, i++) SHOW(i);
    LOOP(, i < 4, ) SHOW(i++);
    LOOP(i = 9, , ) { SHOW(i); break; }
    LOOP(, , i--) if (i < 7) break;
    SHOW(i);
    LOOP(int j = 2, j--, ) SHOW(j);
    ONLY_STEP(i -= 2) UNLESS(i > 0) break;
    SHOW(i);
    for HEADER(; i < 3;) i += 2;
    for HEADER(i++;;) break;
    for (SEMICOLON i++ < 6 SEMICOLON) SHOW(i);
    for (/* ; */ i = sizeof ";;"; /* ; */;) BEGIN SHOW(i); break; END
    for (({ i++; i++; });; ({ i++; })) if (i > 6) break;
    FOREVER if (++i > 9) break;
    SHOW(i);

    struct options o = {SET(offset, 5), SET(items, {[SPAN(1, 2)] = 6, 7})}, *p = &o;
    SHOW(MEMBER(o, ., offset) + MEMBER(p, ->, items)[3]);
    SHOW(OWNER(&o.items, struct options, items)->offset);
    SHOW(OPTIONS() + OPTIONS(.items[1] = 2) * 10 + OPTIONS(.scale = 3, 1, {0, 4}) * 100);
    switch (n) { case SPAN(0, 11): SHOW(1); break; case SPAN(12, 20): SHOW(2); }
    SHOW(OR_ELSE(n - 12, 3) + KIND(1L) * 10 + KIND(1.0) * 100);
    SHOW(MEASURE(sizeof, short[5]) * 10 + MEASURE(_Alignof, short[5]));
    SHOW(LARGER(n++, LARGER(i, 2L)));
    SHOW(dispatch(red, 5) * 10000 + dispatch(green, 5) * 100 + dispatch(blue, 5));
    assert(n++ == 13 && "evaluated once");
    _Pragma("GCC unroll 2") while (i < 12) i++;
    SHOW(n * 100 + i + __COUNTER__ + __COUNTER__);
    return 0;
%>
