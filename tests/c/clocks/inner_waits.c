//@ clock;
unsigned now(void);

struct bus {
    volatile unsigned status;
    volatile unsigned data;
};

static int await(struct bus *bus, unsigned flags, unsigned limit) {
    unsigned start = now();
    while ((bus->status & flags) != flags) // expect: refuted (waits)
        if (limit != -1u && now() - start > limit)
            return 0;
    return 1;
}

void send(struct bus *bus, unsigned flags, unsigned count, unsigned limit) {
    if ((flags & (flags >> count)) != 6 || !await(bus, 1, limit))
        return;
    while (count-- && await(bus, flags, limit)) // expect: refuted (waits)
        bus->data = 0;
}

/* The wait before the loop is none of the loop's. */
void send_in_time(struct bus *bus, unsigned flags, unsigned count, unsigned limit) {
    if (!await(bus, flags, limit))
        return;
    while (count-- && await(bus, flags, 50)) // expect: proved
        bus->data = 0;
}
