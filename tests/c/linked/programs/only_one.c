void count_for_one(unsigned step) {
    for (unsigned n = 9; n; n -= step) {} // expect: not refuted
}
