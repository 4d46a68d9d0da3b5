// For the loops around it and after it, a loop with no exit and no effect ends the program.
static inline void relax(void) {
    __asm__ volatile("");
}

static void stop(void) {
    for (;;) // expect: refuted
        relax();
}

void checks_each(const int *values, int count) {
    for (int i = 0; i < count; i++) // expect: proved
        if (values[i] < 0)
            stop();
}

void checks_inline(int count) {
    while (count > 0) { // expect: proved
        if (count == 5)
            while (1) // expect: refuted
                ;
        count--;
    }
}

void checks_first(unsigned count, unsigned chunk) {
    if (chunk == 0)
        for (;;) { // expect: refuted
        }
    while (count > chunk) // expect: proved
        count -= chunk;
}

unsigned ticks;
void busy_is_no_halt(int count) {
    while (count > 0) { // expect: refuted
        if (count == 5)
            while (1) // expect: refuted
                ticks++;
        count--;
    }
}

static void on_error(int code) {
    if (code)
        stop_here: // expect: refuted
        goto stop_here;
}
void (*handlers[])(int) = {on_error};
void notifies(int count) {
    while (count-- > 0) // expect: proved
        handlers[0](count);
}
