unsigned step = 1;
__attribute__((weak)) unsigned pace(void) { return 1; }

int main(void) {
    for (unsigned n = 9; n; n -= step) {} // expect: unknown
    for (unsigned n = 9; n; n -= pace()) {} // expect: unknown, "definitions"
}
