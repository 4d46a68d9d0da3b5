/* A run with an overflow is no proof, however large the result. So this rests on an assumption. */
// options: --signed unbounded
#include <limits.h>

int done;

//@ ltl invariant ends: <>AP(done == 1); // expect: proved, "never overflow"
int main(void) {
    long factors[] = {LONG_MAX, 0};
    long square = factors[0] * factors[0];
    done = ((square > 1) | factors[1]) & 1;
}
