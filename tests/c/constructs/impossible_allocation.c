// Compiled, it exits 0.
// options: --goal termination
#include <stdlib.h>
#include <stdint.h>
int main(void) { // expect: proved
    char *p = calloc(SIZE_MAX, SIZE_MAX);
    while (p) {}
    return 0;
}
