// Compiled, it recurses until the stack overflows; b is another live frame's x.
// options: --goal termination
static void f(int *a, int *b) {
    int x = 0;
    if (b == &x)
        return;
    f(&x, a);
}
int main(void) { // expect: refuted
    f(0, 0);
    return 0;
}
