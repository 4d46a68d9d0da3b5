/* Under `fair-retries` nothing gets in between for ever, but a lock may stay taken. */
#include <errno.h>
#include <stdatomic.h>
#include <sys/wait.h>

void raise_to(atomic_int *most, int value) {
    int seen = atomic_load(most);
    while (seen < value && // expect: proved, "`compare-and-swap` is not interrupted"
           !atomic_compare_exchange_weak(most, &seen, value)) {
    }
}

void reloaded(volatile unsigned *count) {
    unsigned old;
    do // expect: proved
        old = *count;
    while (!__sync_bool_compare_and_swap(count, old, old + 1));
}

void reloaded_plainly(unsigned *count) {
    unsigned old;
    do // expect: proved
        old = *count;
    while (!__sync_bool_compare_and_swap(count, old, old + 1));
}

void never_reloaded(unsigned *count) {
    unsigned old = *count;
    while (!__sync_bool_compare_and_swap(count, old, old + 1)) { // expect: refuted (waits)
    }
}

void lock(atomic_int *state) {
    int expected = 0;
    while (!atomic_compare_exchange_weak(state, &expected, 1)) // expect: not proved
        expected = 0;
}

void lock_by_constant(int *state) {
    while (!__sync_bool_compare_and_swap(state, 0, 1)) { // expect: not proved
    }
}

void reap(int child) {
    while (waitpid(child, 0, 0) == -1 && errno == EINTR) { // expect: proved, "`waitpid` is not"
    }
}

void reap_whatever_fails(int child) {
    while (waitpid(child, 0, 0) == -1) { // expect: not proved
    }
}
