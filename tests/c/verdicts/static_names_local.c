/* The initialiser of a static variable names a local. */
void where_it_is_not_used(int n) {
    static int step = 1 ? 2 : n;
    while (n > 0) // expect: proved
        n -= step;
}
