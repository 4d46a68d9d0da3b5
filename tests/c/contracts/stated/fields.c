struct disk {
    unsigned (*read)(void *buffer, unsigned size);
    unsigned (*tick)(long);
    unsigned sector;
};
unsigned nameless(int);

void read_all(const struct disk *d, char *buffer, unsigned size) {
    while (size) // expect: proved, "`disk.read` meets its contract"
        size -= d->read(buffer, size);
}

void by_sectors(const struct disk *d, unsigned short size) {
    for (unsigned at = 0; at < size; at += d->sector) { // expect: proved, "each `struct disk`"
    }
}

void guarded(const struct disk *d) {
    d = 0;
    for (int i = 0; i < 3; i++) // expect: proved
        if (d && d->sector)
            i--;
}

void by_name(void) {
    for (unsigned at = 0; at < 99; at += nameless(1)) { // expect: proved
    }
}

static unsigned stuck(long time) {
    return time != 7;
}

/* A function that is seen does what it does. */
void with_own_function(struct disk *d) {
    d->tick = stuck;
    for (unsigned at = 0; at < 99; at += d->tick(7)) { // expect: refuted
    }
}

void waits(const struct disk *d, char *buffer) {
    while (d->read(buffer, 2) != 2) { // expect: unknown (waits), "d->read()"
    }
}
