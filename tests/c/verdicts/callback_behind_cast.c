/* A call through a pointer may enter a function of another type. */
static void stall(long a, long b) {
    while (a != b) { // expect: refuted
    }
}

void (*hidden)(int, int) = (void (*)(int, int))stall;

void through_a_cast(void) {
    for (int i = 0; i < 10; i++) // expect: unknown (unless call-hangs)
        hidden(i, 0);
}
