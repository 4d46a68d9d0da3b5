/* Calls through pointers, in a file that is part of a larger program. */
int left;

void each(void (*visit)(int)) {
    for (int i = 0; i < 10; i++) // expect: proved, "called through a pointer returns"
        visit(i);
}

void drain(void (*visit)(int)) {
    while (left > 0) { // expect: unknown
        left--;
        visit(0);
    }
}
