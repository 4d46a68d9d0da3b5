// Compiled, it hangs; x[0] is 1.
// options: --goal termination
static void set(int a[]) { (*&a)[0] = 1; }
int main(void) { // expect: refuted
    int x[1] = {0};
    set(x);
    while (x[0]) {}
    return 0;
}
