/* Only a function's own `noreturn` says that it does not return. */
typedef void Fatal(void) __attribute__((noreturn));

Fatal fatal, *find_handler(void);
void install(void (*handler)(void) __attribute__((noreturn))) __attribute__((nonnull));
void fail_with(Fatal *handler) __attribute__((noreturn));

void by_result(void) {
    for (;;) // expect: not proved
        find_handler();
}
void by_parameter(void) {
    for (;;) // expect: not proved
        install(fatal);
}
void by_typedef(void) {
    for (;;) // expect: proved
        fatal();
}
void by_both(void) {
    for (;;) // expect: proved
        fail_with(fatal);
}
