/* For gcc the sum has 40 bits, and is 0. */
struct stamp { unsigned long long ticks : 40; unsigned long long all : 64; };
void narrower(void) {
    struct stamp s = {0xffffffffff, 0};
    while (s.ticks + 1 == 0) {} // expect: not proved (unless target)
    for (int i = 0; i < 9; i++) {} // expect: proved
}
void as_wide(struct stamp *s) {
    for (s->all = 0; s->all < 9; s->all++) {} // expect: proved
}
