/* gcc evaluates the last argument first, and then hangs. */
// options: --goal termination
#include <assert.h>
int __VERIFIER_nondet_int(void);
static int checked(int step) { assert(step > 0); return 0; }
static int down(int n, int step) { return n > 0 && step < 100 ? down(n - step, step) : 0; }
static int sum(int a, int b) { return a + b; }
int main(void) { // expect: not proved (unless order)
    int step = __VERIFIER_nondet_int();
    return sum(checked(step), down(5, step));
}
