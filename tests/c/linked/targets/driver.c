unsigned pace(unsigned step) {
    for (unsigned n = 9; n; n -= step) {} // expect: proved
    return step;
}
