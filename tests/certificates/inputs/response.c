// One property holds and the other is violated.
//@ ltl invariant served: [](AP(waiting > 0) ==> <>AP(waiting <= 0));
//@ ltl invariant quiet: <>[]AP(waiting <= 0);
extern int __VERIFIER_nondet_int(void);

int waiting;

int main(void) {
    for (;;) {
        waiting = __VERIFIER_nondet_int();
        while (waiting > 0)
            waiting--;
    }
}
