/* The operands store through pointers, but the run shows that they never meet. */
// options: --goal termination
#include <stdlib.h>
#include <string.h>
static int cells[4], total;
static int bump(int *p) {
    int old = *p;
    *p = old + 1;
    return old;
}
static int both(int *p, int *q) {
    return bump(p) + bump(q);
}
static int clear(int *p) {
    memset(p, 0, sizeof *p);
    return 0;
}
int main(void) { // expect: proved
    int *spare = malloc(sizeof *spare);
    if (!spare)
        return 1;
    *spare = 0;
    for (int i = 0; i < 3; i++)
        total += both(&cells[0], &cells[1]) + cells[3] + bump(&cells[2]) * clear(spare);
    while (total != 6) {
    }
    return 0;
}
