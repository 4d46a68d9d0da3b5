#include <stdlib.h>

int shared;
int ready;
void count_down(unsigned step);
void leave(void);
unsigned chosen(void);
unsigned fallback(void);
unsigned aliased(void);
unsigned long strlen(const char *);

__attribute__((weak)) unsigned chosen(void) {
    for (;;) shared++;
}

int main(void) {
    count_down(1);
    while (!ready) {} // expect: proved
    while (shared != 7) {} // expect: proved
    for (unsigned i = 0; i < 9; i += chosen() & fallback() & aliased()) {} // expect: proved
    for (unsigned i = 0; i < 9; i += strlen(getenv("X"))) {} // expect: proved
    leave();
}
