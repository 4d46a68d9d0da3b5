/* glibc's macro reads its table beside the argument, but nothing changes that table. */
#include <ctype.h>
#include <stdio.h>
int skip_digits(FILE *file) {
    int c;
    while (isdigit(c = getc(file))) {} // expect: proved
    return c;
}
