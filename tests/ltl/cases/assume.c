/* A failed assumption discards the whole run, its past included. */
//@ ltl invariant past: []AP(n >= 0); // proved
//@ ltl invariant kept: []AP(n != 5); // refuted
//@ ltl invariant untriggered: [](AP(n < 0) ==> <>AP(n == 9)); // proved: its trigger `n < 0` is never true
extern int __VERIFIER_nondet_int(void);
extern void __VERIFIER_assume(int);

int n;

int main(void) {
    for (;;) {
        n = __VERIFIER_nondet_int();
        __VERIFIER_assume(n >= 0);
    }
}
