// Compiled, it hangs; the result is 44.
// options: --goal termination
static int low(c) unsigned char c; { return c; }
int main(void) { // expect: refuted
    int (*f)(int) = low;
    while (f(300) == 44) {}
    return 0;
}
