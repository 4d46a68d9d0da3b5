/* Calls through pointers, in a file that is part of a larger program. */
int left;

void each(void (*visit)(int)) {
    for (int i = 0; i < 10; i++) // expect: proved, "called through a pointer returns"
        visit(i);
}

void drain(void (*visit)(int)) {
    while (left > 0) { // expect: unknown
        left--;
        visit(0);
    }
}

static void stall(long a, long b) {
    while (a != b) { // expect: refuted
    }
}

void (*hidden)(int, int) = (void (*)(int, int))stall;

void through_a_cast(void) {
    for (int i = 0; i < 10; i++) // expect: unknown, "may never return"
        hidden(i, 0);
}
