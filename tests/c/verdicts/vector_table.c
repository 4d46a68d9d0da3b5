/* What a vector table names runs before `main`, or between its steps. */
static int step = 1, left;
int main(void);

static void start(void) {
    step = 0;
    main();
}
static void on_timer(void) {
    left = 5;
}
__attribute__((section(".isr_vector"), used)) static void (*const table[])(void) = {start, on_timer};

int main(void) {
    for (int i = 0; i < 3; i++) { // expect: proved
    }
    for (left = 5; left > 0; left--) { // expect: unknown, "`on_timer` changes `left`"
    }
    for (int i = 0; i < 3; i += step) { // expect: unknown, "`start` changes `step`"
    }
}
