/* Assembly that clobbers memory may write its inputs there, and the variables that it names. */
// options: --target x86_64-linux-gnu
static int counter;

static void by_name(void) {
    for (counter = 0; counter < 9; counter++) // expect: not proved
        __asm__ volatile("decl counter(%%rip)" : : : "memory", "cc");
}

static void as_an_input(void) {
    for (int i = 0; i < 9; i++) // expect: not proved
        __asm__ volatile("decl %0" : : "m"(i) : "memory", "cc");
}

static void from_a_register(void) {
    for (int i = 0; i < 9; i++) // expect: proved
        __asm__ volatile("" : : "r"(i) : "memory");
}

static void with_a_loop(void) {
    for (int i = 0; i < 9; i++) // expect: proved, "`asm` returns"
        __asm__ volatile("1: jmp 1b" : : "r"(i));
}
