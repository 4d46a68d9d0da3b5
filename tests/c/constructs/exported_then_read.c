// Hangs when another file calls f(&g).
int g;
void f(int *p) {
    do { // expect: not proved
        *p = 0;
    } while ((g = 1) && *p);
}
