int lost(void);

void count(unsigned step) {
    for (unsigned n = 9; n; n -= step) {} // expect: not proved (unless other-callers)
}

void independent(unsigned n) {
    while (n) n--; // expect: proved
}

void dependent(unsigned n) {
    while (n--) lost(); // expect: not proved (unless broken-file)
}
