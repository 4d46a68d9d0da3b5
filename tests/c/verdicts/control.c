#include <assert.h>
#include <setjmp.h>
#include <stdlib.h>

int __VERIFIER_nondet_int(void) __attribute__((noreturn));
void __VERIFIER_assume(int) __attribute__((noreturn));
#define FOREVER for (unsigned turns = 0;; turns++)
#define ONCE(x) do { x; } while (0)

void goto_loop(int n) {
again: // expect: proved
    ONCE(n--);
    if (n > 0)
        goto again;
}
void backward_without_cycle(int n) {
    goto second;
first:
    return;
second:
    goto first;
}
void out_and_back_in(int n) {
    while (n > 0) { // expect: proved
        goto outside;
    inside:; // expect: refuted
    }
    return;
outside:
    goto inside;
}
void into_the_middle(int n) {
    n = 8;
    goto middle;
    while (n == 7) { // expect: refuted
        n++;
    middle:
        n--;
    }
}
void endless_inner(int n) {
    while (n > 0) { // expect: refuted
        if (n == 5) {
            FOREVER; // expect: refuted
            break;
        }
        n--;
    }
}
void endless_outer(void) {
    for (;;) // expect: refuted
        for (int i = 0; i < 3; i++) { // expect: proved
        }
}
void dead_code(void) {
    return;
    FOREVER; // expect: proved
}
void by_exit(int n) {
    for (;; n--) // expect: proved
        if (n < 0)
            exit(0);
}
void by_assert(int n) {
    for (;; n--) // expect: proved
        assert(n > 0);
}
void by_assumption(int n) {
    for (;; n--) // expect: proved
        __VERIFIER_assume(n > 0);
}
void noreturn_is_ignored(void) {
    while (__VERIFIER_nondet_int()) { // expect: refuted
    }
}
void only_a_start(int i) {
    for (i = 0;;) { // expect: refuted
    }
}
void only_a_condition(int i) {
    for (; i = 0;) { // expect: proved
    }
}
void skipped_declaration(int n) {
    switch (n) {
        int k;
    default:
        while (k == 9) { // expect: refuted
        }
    }
}
void computed(int n) {
    void *target = &&start;
start: // expect: refuted
    while (n > 0) // expect: proved
        goto *target;
}
void returns_twice(jmp_buf state, int n) {
    while (n-- > 0) // expect: unknown, "setjmp"
        setjmp(state);
}
static void spin(int *unused) {
    FOREVER; // expect: refuted
}
void cleaned_up(int n) {
    while (n-- > 0) { // expect: refuted
        int guard __attribute__((cleanup(spin))) = 0;
    }
}
void called_back(int *a, int n, int (*order)(const void *, const void *)) {
    while (n-- > 0) // expect: proved, "`qsort` returns"
        qsort(a, 2, sizeof *a, order);
}
void unresolved(void (*f)(void), int n) {
    while (n-- > 0) // expect: proved, "through a pointer returns"
        f();
}
void break_in_a_header(int n) {
    while (({ if (n) break; 1; })) { // expect: refuted
    }
}
static unsigned turn;
static unsigned take(void) {
    return turn++;
}
void open_order(void) {
    while (take() - turn == 0) { // expect: unknown, "order of evaluation"
    }
}
