/* The linker may replace a weak definition, and leave a weak reference null. */
void by_pragma(void);
#pragma weak by_pragma
__attribute__((weak)) void hook(void);
__attribute__((weak)) extern int optional;
__attribute__((weak)) const int stride = 1;
int shared;

__attribute__((weak)) int ready(void) {
    return 1;
}
__attribute__((weak)) void idle(void) {
}
static void fallback(void) {
}
void aliased(void) __attribute__((weak, alias("fallback")));

void references(int which) {
    if (which == 0)
        while (!by_pragma) { // expect: not proved
        }
    if (which == 1)
        while (!hook) { // expect: unknown, "`hook` is weak"
        }
    if (which == 2)
        while (!&optional) { // expect: not proved
        }
}
void unharmed(void) {
    for (int i = 0; i < 3; i++) { // expect: proved, not "weak"
        if (hook)
            hook();
        idle();
    }
}
void result(void) {
    while (!ready()) { // expect: unknown, "another file replaces `ready`"
    }
}
void writes(void) {
    while (shared > 0) { // expect: unknown, "another file replaces `idle`"
        shared--;
        idle();
    }
}
void through_alias(void) {
    while (shared > 0) { // expect: unknown (unless weak)
        shared--;
        aliased();
    }
}
void constant(void) {
    for (int i = 0; i < 9; i += stride) { // expect: unknown (unless weak)
    }
}
