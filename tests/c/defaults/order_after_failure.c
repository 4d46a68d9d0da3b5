/* They meet only if the allocation fails. */
// options: --goal termination
#include <stdlib.h>
static int x;
static int set(int *p) {
    *p = 1;
    return 0;
}
int main(void) { // expect: unknown (unless order)
    int *p = malloc(sizeof *p);
    int r = x + set(p ? p : &x);
    while (r) {
    }
    return 0;
}
