/* What the linker may make of a name. */
static int hidden;
extern int second __attribute__((alias("hidden")));
int exported;
extern int labelled __asm__("exported");
extern int elsewhere __asm__("other_symbol");

__attribute__((weak)) void hook(void) {
}

void through_alias(void) {
    while (hidden > 0) { // expect: refuted
        hidden--;
        second++;
    }
}
void through_label(void) {
    while (exported > 0) { // expect: refuted
        exported--;
        labelled++;
    }
}
void harmless_label(void) {
    while (elsewhere > 0) // expect: proved
        elsewhere--;
}
void replaceable(void) {
    while (exported > 0) { // expect: unknown, "another file replaces `hook`"
        exported--;
        hook();
    }
}
