//@ ltl invariant anything: []AP(n == 0); // proved: every run is discarded
extern void __VERIFIER_assume(int);

int n;

int main(void) {
    for (n = 5; n < 10; n++) {
    }
    __VERIFIER_assume(n < 10);
}
