/* The cast is of the pointer's address, and the function has fewer parameters than the call. */
static void stall(void) {
    for (unsigned turns = 0;; turns++) { // expect: refuted
    }
}

void (*handler)(void) = stall;

void run(void) {
    for (int i = 0; i < 10; i++) // expect: unknown (unless call-hangs)
        (*(void (**)(int)) & handler)(i);
}
