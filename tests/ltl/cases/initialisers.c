/* Initialisation is not observed, but its values count. */
//@ ltl invariant zero: []AP(plain == 0); // proved
//@ ltl invariant any: []AP(chosen != 42); // refuted
//@ ltl invariant outside: []AP(elsewhere != 42); // refuted
extern int __VERIFIER_nondet_int(void);

int plain;
int chosen = __VERIFIER_nondet_int();
extern int elsewhere;

int main(void) {
    for (;;) {
    }
}
