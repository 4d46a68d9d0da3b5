/* Libraries differ on what the array holds while qsort compares. */
#include <stdlib.h>

int items[] = {3, 2, 1}, least;

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

//@ ltl invariant sorted: <>AP(least == 1); // expect: proved
//@ ltl invariant meanwhile: []AP(items[0] != 2); // expect: unknown
int main(void) {
    qsort(items, 3, sizeof *items, ascending);
    least = items[0];
}
