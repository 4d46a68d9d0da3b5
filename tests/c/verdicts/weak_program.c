/* Running the program shows only what happens if nothing weak is replaced. */
__attribute__((weak)) int step = 1;

__attribute__((weak)) int ready(void) {
    return 1;
}
int main(void) {
    for (int i = 0; i < 3; i++) { // expect: proved
    }
    for (int i = 0; i < 3; i += step) { // expect: unknown, "another file replaces `step`"
    }
    while (!ready()) { // expect: unknown (unless weak)
    }
}
