/* Blocks from two allocations are apart, so the order of their accesses does not matter. */
#include <alloca.h>

void apart(int low, int high) {
    int *next = alloca(sizeof *next), *end = alloca(sizeof *end);
    *next = low;
    *end = high;
    while ((*next)++ < *end) { // expect: proved
    }
}

void one_block(int low) {
    int *next = alloca(sizeof *next), *end = next;
    *next = low;
    while ((*next)++ > *end) { // expect: unknown (unless order)
    }
}
