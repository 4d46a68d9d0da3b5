//@ clock;
unsigned now(void);
void each_item(int count, void (*visit)(void));

void look(void) {
    now();
}

/* The reads of the callback let it advance as far as it likes. */
void among_reads(int count) {
    unsigned start = now();
    while (now() - start < 100) // expect: unknown (unless writes)
        each_item(count, look);
}
