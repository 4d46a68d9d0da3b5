// Compiled, it exits 0; x is 0.
// options: --goal termination
static void clear(int *volatile p) { *p = 0; }
int main(void) { // expect: proved
    int busy = 1;
    clear(&busy);
    while (busy) {}
    return 0;
}
