// Compiled, it hangs; x is 1.
// options: --goal termination
int main(void) { // expect: refuted
    int x = 0;
    int *volatile p = &x;
    *p = 1;
    while (x) {}
    return 0;
}
