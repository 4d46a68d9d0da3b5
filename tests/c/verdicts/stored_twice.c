/* C leaves open which of two stores to one place in an expression comes last. */
void after_the_increment(int n) {
    for (int i = 0; i < n; i++) // expect: unknown (unless order)
        i = i--;
}

void with_a_sequence_point(int n) {
    for (int i = 0; i < n;) // expect: proved
        i = (i++, i);
}

void in_a_chain(int *a, int *b, int n) {
    for (*a = *b = 0; n > 0; n--) { // expect: proved
    }
}
