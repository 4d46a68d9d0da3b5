// The call fills the block with any values.
// options: --goal termination
#include <stddef.h>
extern void __VERIFIER_nondet_memory(void *p, size_t n);
int main(void) { // expect: refuted
    int x = 0;
    __VERIFIER_nondet_memory(&x, sizeof x);
    while (x != 0) {}
    return 0;
}
