int ready(void);
static char buffer[4];

void await_line(void) {
    while (!ready()) {}
}

void clear(void) {
    for (int i = 0; i <= 4; i++)
        buffer[i] = 0;
}
