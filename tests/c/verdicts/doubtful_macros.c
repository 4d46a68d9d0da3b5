/* No database names the compiler, so its version is open. Only what depends on that is in doubt. */
#include <stdio.h>

#if __GNUC__ >= 5
#define STEP 0
#define UNUSED __attribute__((unused))
typedef unsigned char index_t;
#else
#define STEP 1
#define UNUSED
typedef int index_t;
#endif
#define TWICE (2 * STEP)
#define VERSION (__GNUC__ * 100 + __GNUC_MINOR__)

static const int stride = TWICE;
static int rate = 1;

void through_a_macro(int n) {
    while (n > 0) // expect: unknown, "Ends unless the compiler gives `__GNUC__`"
        n -= TWICE;
}
void through_a_constant(int n) {
    while (n > 0) // expect: unknown, "compiler-macro"
        n -= stride;
}
void through_a_type(void) {
    index_t i = 0;
    while (i < 300) // expect: unknown, "compiler-macro"
        i++;
}
void through_half_a_declaration(void) {
#if VERSION > 500
    unsigned
#endif
        long n = 9;
    while (n >= 0) // expect: unknown, "compiler-macro"
        n--;
}
void through_the_state(int n) {
    int step = 1;
#ifndef __clang__
    step = 0;
#endif
    while (n > 0) // expect: unknown, "`__clang__`"
        n -= step;
}
static int less(int n) {
    return n - STEP;
}
void through_a_call(int n) {
    while (n > 0) // expect: unknown, "compiler-macro"
        n = less(n);
}
void stop(void) {
#if __GNUC__ > 7
    rate = 0;
#endif
}
void through_another_function(int n) {
    while (n > 0) // expect: unknown, "compiler-macro"
        n -= rate;
}
void a_hang_is_in_doubt_too(int n) {
    while (n > 0) // expect: unknown, "Hangs unless"
        n -= 1 - STEP;
}
void only_a_hint(int n) {
    while (n > 0) { // expect: proved
        UNUSED int old = n--;
    }
}
void beside_the_doubt(int n) {
    printf("%d", STEP);
#if __GNUC__ > 7
    printf("%d", n);
    while (n) // expect: unknown, "may be compiled"
        ;
#endif
    while (n > 0) // expect: proved
        n--;
}
void never_compiled(int n) {
    while (n > 0) { // expect: proved
#if 0
#if __GNUC__ > 7
        n++;
#endif
#elif __GNUC__ >= 3
        n--;
#elif __GNUC__ > 7
        n++;
#endif
    }
}
#define JOIN(a, b) a##b
#define PACE_1 STEP
void through_a_pasted_name(int n) {
    while (n > 0) // expect: unknown, "compiler-macro"
        n -= JOIN(PACE_, 1);
}
