/* A compare-and-swap that the program itself spoils has met no contention. */
#include <stdatomic.h>
#include <string.h>

struct node {
    struct node *next;
};

struct counter {
    atomic_int value;
    int attempts;
};

atomic_int total;

void after_a_store(atomic_int *count) {
    int old;
    do { // expect: not proved
        old = atomic_load(count);
        atomic_store(count, !old);
    } while (!atomic_compare_exchange_strong(count, &old, 1));
}

static void bump(void) {
    total++;
}

void after_a_helper(void) {
    int old;
    do { // expect: not proved
        old = total;
        bump();
    } while (!atomic_compare_exchange_strong(&total, &old, 1));
}

void after_an_addition(unsigned *count) {
    unsigned old;
    do // expect: not proved
        old = __sync_fetch_and_add(count, 1);
    while (!__sync_bool_compare_and_swap(count, old, 0));
}

void after_the_library(unsigned *count) {
    unsigned old;
    do { // expect: not proved
        old = __atomic_load_n(count, __ATOMIC_SEQ_CST);
        memset(count, !old, sizeof *count);
    } while (!__sync_bool_compare_and_swap(count, old, 0));
}

void from_another_object(atomic_int *head, atomic_int *tail) {
    int old;
    do // expect: not proved
        old = atomic_load(tail);
    while (!atomic_compare_exchange_strong(head, &old, 1));
}

void push(struct node *_Atomic *top, struct node *node) {
    struct node *old = atomic_load(top);
    do // expect: proved
        node->next = old;
    while (!atomic_compare_exchange_weak(top, &old, node));
}

void beside_it(struct counter *counter) {
    int old;
    do { // expect: proved
        old = atomic_load(&counter->value);
        counter->attempts = 1;
    } while (!atomic_compare_exchange_weak(&counter->value, &old, 1));
}
