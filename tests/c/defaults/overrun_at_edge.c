/* Only one length, and only in one mode, takes the store out of its array and onto the counter. */
int __VERIFIER_nondet_int(void);
static struct { int table[6]; int at; } ring;
int main(void) {
    int length = __VERIFIER_nondet_int();
    int mode = __VERIFIER_nondet_int();
    if (length > 7 || mode < 3 || mode > 5) return 1;
    for (ring.at = 0; ring.at < length; ring.at++) // expect: refuted (undefined access)
        ring.table[ring.at] = 0;
    return 0;
}
