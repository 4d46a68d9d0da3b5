__attribute__((weak)) unsigned may_be_replaced(void) { return 1; }
__attribute__((weak)) unsigned twice(void) { return 1; }
static unsigned one(void) { return 1; }
unsigned replaced(void) __attribute__((weak, alias("one")));
inline unsigned differs(void) { return 1; }

void through_an_alias(unsigned n) {
    while (n) n -= replaced(); // expect: refuted
}

void the_external_definition_may_run(unsigned n) {
    while (n) n -= differs(); // expect: unknown, "definitions"
}
