unsigned may_be_replaced(void);
__attribute__((weak)) unsigned twice(void) { return 0; }
unsigned replaced(void) { return 0; }
unsigned differs(void) { return 0; }

void without_main(unsigned n) {
    while (n) n -= may_be_replaced(); // expect: unknown
}

void either_may_win(unsigned n) {
    while (n) n -= twice(); // expect: unknown, "definitions"
}
