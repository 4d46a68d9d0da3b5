/* The store is made by the library. */
// options: --goal termination
#include <string.h>
static char text[8] = "ab";
static int cut(char *s) {
    memset(s, 0, 1);
    return 0;
}
static int sum(int a, int b) {
    return a + b;
}
int main(void) { // expect: unknown (unless order)
    int r = sum((int)strlen(text), cut(text));
    while (!r) {
    }
    return 0;
}
