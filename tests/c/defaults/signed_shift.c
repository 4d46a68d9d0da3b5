/* Compilers wrap a signed shift. A hang names that, unless a constant is shifted. */
void walking_bit(void) {
    for (int m = 1; m; m <<= 1) {} // expect: proved
}
void doubling(int need) {
    for (int room = 1; room < need; room <<= 1) {} // expect: refuted (undefined overflow)
}
void bounded(void) {
    for (int m = 1; m < 0x100; m <<= 1) {} // expect: proved
}
void into_the_sign(void) {
    for (unsigned m = 1 << 31; m != 0x80000000; m++) {} // expect: proved
}
