/* A function of another file may write each global that it can name. */
void transmit(void);
int ready(void);

int queued;

void flush(void) {
    for (; queued > 0; queued--) // expect: unknown, "`transmit` writes `queued`"
        transmit();
}

void flush_some(int count) {
    for (; count > 0; count--) // expect: proved, "`transmit` returns"
        transmit();
}

void await(void) {
    while (!ready()) { // expect: unknown, "waits_for"
    }
}
