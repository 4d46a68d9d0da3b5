/* The file in C++ may be a second program. */
void count(unsigned step) {
    for (unsigned n = 9; n; n -= step) {} // expect: refuted, "any arguments"
}
