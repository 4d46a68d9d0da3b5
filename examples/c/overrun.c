/* A loop that leaves its array is refuted, even though its count is bounded. */
static int table[4];

void reset(void) {
    for (int i = 0; i <= 4; i++) // expect: refuted, "leaves `table`"
        table[i] = 0;
}

void reset_properly(void) {
    for (int i = 0; i < 4; i++) // expect: proved
        table[i] = 0;
}
