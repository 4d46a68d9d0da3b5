/* The linker may put either function first. */
static void first(void) {}
static void second(void) {}
void wait_for_order(void) {
    void *a = (void *)first, *b = (void *)second;
    while (a > b) {} // expect: unknown
}
