// Compiled, it hangs; fflush wrote 'x' to text[0].
#include <stdio.h>
int main(void) {
    char text[4];
    FILE *f = fmemopen(text, sizeof text, "w");
    if (!f) return 1;
    text[0] = 0;
    fputc('x', f);
    fflush(f);
    while (text[0]) {} // expect: refuted
    return 0;
}
