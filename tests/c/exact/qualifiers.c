/* Atomic, volatile, const and register objects, attributes on statements, and empty assembly. */
#include <stdatomic.h>
void __VERIFIER_ltl_step(void);
long long out;
#define SHOW(...) (out = (__VA_ARGS__), __VERIFIER_ltl_step())

struct pair { short a, b; };
static _Atomic int counter = 5;
static _Atomic(struct pair) shared;
static const struct { int limit; int *cell; } settings = {3, &(int){4}};

static void adds(int *restrict to, const int *restrict from) { *to += *from; }

int main(void) {
    int items[4] = {1, 2, 3, 4};
    _Atomic unsigned char byte = 250;
    _Atomic _Bool truth = 0;
    _Atomic double real = 1.5;
    int *_Atomic cursor = items;
    SHOW(counter++);
    SHOW(counter *= 3);
    SHOW(counter >>= 1);
    SHOW(byte += 10);
    SHOW(--byte);
    SHOW(truth = 4);
    real = real + 1;
    SHOW(real * 2);
    SHOW(*++cursor);
    cursor++;
    SHOW(*cursor);
    shared = (struct pair){6, 7};
    struct pair copy = shared;
    SHOW(copy.b + sizeof shared);

    int expected = 0;
    SHOW(atomic_compare_exchange_strong(&counter, &expected, 1));
    SHOW(expected);
    while (!atomic_compare_exchange_weak(&counter, &expected, 2147483647)) {}
    SHOW(atomic_fetch_add(&counter, 1));
    SHOW(atomic_load_explicit(&counter, memory_order_acquire));
    atomic_init(&counter, 12);
    SHOW(atomic_fetch_and(&counter, 6));
    SHOW(atomic_fetch_xor(&counter, 1));
    atomic_thread_fence(memory_order_seq_cst);

    /* This family moves a pointer by bytes. */
    int *plain = items, wanted = 8, old;
    SHOW(*__atomic_add_fetch(&plain, sizeof(int), __ATOMIC_RELAXED));
    __atomic_exchange(plain, &wanted, &old, __ATOMIC_SEQ_CST);
    __atomic_load(plain, &wanted, __ATOMIC_SEQ_CST);
    SHOW(old * 10 + wanted);
    SHOW(__sync_lock_test_and_set(items, 1));
    __sync_lock_release(items);
    SHOW(__sync_sub_and_fetch(items, 2));

    volatile int local = 1;
    register int fast = 2;
    auto const int constant = fast + settings.limit;
    local;
    local += constant;
    adds(settings.cell, &constant);
    SHOW(local * 100 + *settings.cell);
    __asm__ volatile("" ::: "memory");
    switch (fast) {
    case 2: fast++; __attribute__((fallthrough));
    case 3: fast++;
    }
unused: __attribute__((unused));
    __builtin_prefetch(items);
    SHOW(fast + *(int *)__builtin_assume_aligned(items, 4));
    return 0;
}
