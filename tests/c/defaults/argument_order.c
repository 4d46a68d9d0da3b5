/* It hangs under gcc and not under clang. */
// options: --goal termination
static int bump(int *p) { ++*p; return 0; }
int main(void) { // expect: unknown (unless order)
    int x = 0;
    int r = x + bump(&x);
    while (r) {}
    return 0;
}
