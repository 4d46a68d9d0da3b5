// Compiled, it exits 0; q is &g.
// options: --goal termination
extern int *q;
int main(void) { // expect: proved
    while (q == 0) {}
    return 0;
}
static int g;
static int *const p = &g;
int *q = p;
