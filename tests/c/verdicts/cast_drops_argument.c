/* A call with too few arguments still enters the function. */
static void stay(int unused) {
    for (unsigned turns = 0;; turns++) { // expect: not proved
    }
}
void calls(void) {
    for (int i = 0; i < 3; i++) // expect: unknown (unless call-hangs)
        ((void (*)(void))stay)();
}
