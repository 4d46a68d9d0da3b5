/* Writes that no statement spells out. */
#include <stdio.h>

void outside(void);

void counted_by_printf(void) {
    int n = 0;
    while (n < 3) { // expect: not proved
        n++;
        printf("%n", &n);
    }
}
void only_printed(char *text, const int *where, int *n) {
    while (*n > 0) { // expect: proved
        --*n;
        printf("%s %p", text, where);
    }
}
void put_back(void) {
    ungetc('a', stdin);
    if (getchar() != 'a')
        for (;;) { // expect: not refuted
        }
}
void never_evaluated(int n) {
    while (n > 0) // expect: refuted
        __builtin_assume(n-- > 0);
}

static int first, second;
void set_either(int which) {
    *(which ? &first : &second) = 5;
}
void called_back(void) {
    while (first > 0) { // expect: unknown (unless writes), "`outside` writes `first`"
        first--;
        outside();
    }
}
void delay(void) {
    for (volatile int i = 0; i < 10; i++) { // expect: proved
    }
}
