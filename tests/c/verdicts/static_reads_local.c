/* The initialiser of a static variable names a local by mistake. The rest is still read. */
int by_mistake(void) {
    int local[3];
    static int *pointer = &local[2] - 1; // warning: not a compile-time constant
    return *pointer;
}
void spared(int n) {
    while (n > 0) // expect: proved
        n--;
}
