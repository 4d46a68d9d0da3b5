/* The compiler may take NaN for equal to any number. */
#pragma GCC optimize("O2,fast-math")

void while_equal(double x) {
    while (x == 1) // expect: unknown (unless flag)
        x += 1;
}

void without_floating_point(int n) {
    while (n > 0) // expect: proved
        n--;
}
