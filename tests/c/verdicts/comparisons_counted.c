/* Libraries differ on how often qsort compares. */
#include <stdlib.h>

int count;

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static int counting(const void *a, const void *b) { return count++, ascending(a, b); }

//@ ltl invariant twelve: <>[]AP(count == 12); // expect: not refuted
//@ ltl invariant thirteen: <>[]AP(count == 13); // expect: not proved
int main(void) {
    int items[] = {1, 2, 3, 4, 5, 6, 7, 8};
    qsort(items, 8, sizeof *items, counting);
}
