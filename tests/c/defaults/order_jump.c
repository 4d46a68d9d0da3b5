/* The call may come before the `return`. */
// options: --goal termination
static int spin(void) { for (;;) {} }
static int sum(int a, int b) { return a + b; }
int main(void) { // expect: not proved (unless order)
    return sum(({ return 0; 1; }), spin());
}
