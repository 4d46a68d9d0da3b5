/* A loop that is left has ended, even if a jump leads back into it. That cycle is the label's. */
void after_break(int n) {
    do { // expect: proved
    again: // expect: refuted
        if (n)
            break;
    } while (n);
    if (n)
        goto again;
}
