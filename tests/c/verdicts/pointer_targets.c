/* A call through a pointer goes only to the functions that can be stored there. */
struct ops {
    int (*read)(int);
};

static int spin(int x) {
    while (x) { // expect: refuted (plain)
    }
    return x;
}

static int (*hook)(int) = spin;

static int apply(int (*function)(int), int x) {
    return function(x);
}

void through_private_names(int x) {
    for (int i = 0; i < 4; i++) // expect: refuted
        apply(hook, x);
}

void not_handed_out(const struct ops *ops) {
    for (int i = 0; i < 4; i++) // expect: proved
        ops->read(i);
}
