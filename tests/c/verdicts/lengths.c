/* The length of an array is evaluated wherever its type is written. */
static int left;

void in_typedef(int n) {
    while (n > 0) { // expect: not proved
        n--;
        typedef int Row[++n];
    }
}
void in_cast(int n, void *p) {
    while (n > 0) { // expect: not proved
        n--;
        p = (int(*)[++n])p;
    }
}
void in_literal(int n, void *p) {
    while (n > 0) { // expect: not proved
        n--;
        p = (int(*)[++n]){0};
    }
}
static void take(int row[left++]) {
}
void in_parameter(void) {
    while (left > 0) { // expect: not proved
        left--;
        take(0);
    }
}
void without_effects(int n, int rows[n][n]) {
    while (n > 0) { // expect: proved
        typedef int Row[n];
        typedef __typeof__(n++) Count;
        n = (__typeof__(n++))(n - 1);
    }
}
