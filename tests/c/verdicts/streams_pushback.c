/* What `ungetc` gives back can be read again. */
#include <stdio.h>

void looking_ahead(FILE *in) {
    while (getc(in) != EOF) // expect: proved
        ungetc(getc(in), in);
}

void standing_still(FILE *in) {
    for (int c; (c = getc(in)) != EOF;) // expect: not proved
        ungetc(c, in);
}
