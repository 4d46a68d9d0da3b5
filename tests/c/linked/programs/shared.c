unsigned hook(void);

void count(unsigned step) {
    for (unsigned n = 9; n; n -= step) {} // expect: refuted
}

void by_either(void) {
    for (unsigned n = 9; n; n -= hook()) {} // expect: unknown, "definitions"
}
