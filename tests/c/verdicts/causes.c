/* One cause gives one alarm. */
volatile unsigned status;

static void stop(void) {
    for (;;) { // expect: refuted (plain), "halts"
    }
}

void checked(int n, int limit) {
    for (int i = 0; i < n; i++) // expect: proved
        if (i == limit)
            stop();
}

void never(unsigned n) {
    if (n < 1 && n > 1)
        for (;;) { // expect: proved (unreached), not "halts"
        }
}

void busy(void) {
    for (;;) // expect: refuted (plain), not "halts"
        status = 1;
}

void rows(unsigned count, unsigned width) {
    for (unsigned row = 0; row < count; row++)    // expect: refuted, ""through": {"line": 28"
        for (unsigned x = 0; x < 8; x += width) { // expect: refuted, not "through"
        }
}

void both(unsigned count, unsigned width) {
    for (unsigned row = 0; row < count; row += width ^ 1) // expect: refuted, not "through"
        for (unsigned x = 0; x < 8; x += width) {         // expect: refuted
        }
}
