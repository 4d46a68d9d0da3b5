unsigned hook(void);
unsigned pace(void) { return STEP; }

void in_each_build(void) {
    for (unsigned n = 9; n; n -= STEP * hook()) {} // expect: refuted
}
