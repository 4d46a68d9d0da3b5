/* One loop that always ends, and one that needs a positive step. */
int count_digits(unsigned number) {
    int digits = 0;
    for (; number != 0; number /= 10) // expect: proved
        digits++;
    return digits;
}

void settle(int level, int step) {
    while (level > 0) // expect: refuted
        level -= step;
}
