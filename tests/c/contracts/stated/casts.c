/* The contract of a field does not stand for a seen function that gets there by a cast. */
struct driver {
    unsigned (*step)(void *);
};

static unsigned stuck(struct driver *driver) {
    return 0;
}

static void attach(struct driver *driver, unsigned (*step)(void *)) {
    driver->step = step;
}

void set_up(struct driver *driver) {
    attach(driver, (unsigned (*)(void *))stuck);
}

void walk(struct driver *driver) {
    for (unsigned i = 0; i < 9; i += driver->step(driver)) { // expect: not proved
    }
}
