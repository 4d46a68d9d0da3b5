/* Each live frame has its own addresses, also where a call is inlined into a recursion. */
static void grandparent(int *a, int *b) { // expect: not proved
    int x = 0;
    if (b != &x)
        grandparent(&x, a);
}
static unsigned long stack_top(void) {
    char x;
    return (unsigned long)&x;
}
static void sink(unsigned long before) { // expect: not proved
    unsigned long now = stack_top();
    if (now != before)
        sink(now);
}
int main(int argc, char **argv) {
    if (argc > 1)
        grandparent(0, 0);
    sink(0);
}
