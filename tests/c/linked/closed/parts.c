#include <stdlib.h>

int shared;
extern int ready;

__attribute__((constructor)) static void prepare(void) { ready = 1; }

void count_down(unsigned step) {
    for (unsigned n = 9; n; n -= step) {} // expect: proved
    shared = 7;
}

unsigned chosen(void) { return 1; }
__attribute__((weak)) unsigned fallback(void) { return 1; }
static unsigned one(void) { return 1; }
unsigned aliased(void) __attribute__((weak, alias("one")));
unsigned long strlen(const char *text) { return 1; }
void leave(void) { exit(0); }
