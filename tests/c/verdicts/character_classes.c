/* The class of a character depends on the locale, and what is no character may be in any. */
#include <ctype.h>
#include <locale.h>
#include <stdio.h>

void in_two_locales(const char *name, int c) {
    for (;;) { // expect: not proved
        setlocale(LC_CTYPE, "C");
        if (isalpha(c))
            break;
        setlocale(LC_CTYPE, name);
        if (!isalpha(c))
            break;
    }
}

void beyond_the_table(int c) {
    while (c > 255 && isdigit(c)) { // expect: not proved
    }
}

void digits(FILE *in) {
    for (int c; isdigit(c = getc(in));) { // expect: proved
    }
}
