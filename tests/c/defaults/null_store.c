/* It stores through null before done is set. */
#include <stddef.h>
int done;
//@ ltl invariant finishes: <>AP(done); // expect: refuted (undefined access)
int main(void) {
    int *p = NULL;
    *p = 1;
    done = 1;
    return 0;
}
