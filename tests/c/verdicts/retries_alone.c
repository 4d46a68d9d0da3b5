/* A weak compare-and-swap may fail for no reason, but not for ever. */
#include <stdatomic.h>

int __VERIFIER_nondet_int(void);
static atomic_int value;

int main(void) {
    int expected = 0;
    if (__VERIFIER_nondet_int()) {
        while (!atomic_compare_exchange_weak(&value, &expected, 1)) { // expect: proved
        }
    } else if (!atomic_compare_exchange_weak(&value, &expected, 1)) {
        while (expected == 0) // expect: not proved
            value++;
    }
}
