/* gcc evaluates the last argument first, and then does not hang. */
// options: --goal termination
#include <stdlib.h>
static int spin(void) { for (;;) {} }
static int fail(void) { abort(); }
static int sum(int a, int b) { return a + b; }
int main(void) { // expect: not refuted (unless order)
    return sum(spin(), fail());
}
