//@ ltl invariant nowhere: []AP(n == 0); // no-main
int n;

void tick(void) {
    n++;
}
