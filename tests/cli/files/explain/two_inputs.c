//@ ltl invariant finishes: []<>AP(done);
//@ ltl invariant answered: [](AP(busy) ==> <>AP(done));
//@ ltl invariant hopeless: <>AP(busy == 77);
//@ ltl invariant safety: []AP(!done);
//@ ltl invariant begs_the_question: <>AP(level > 3);

extern int __VERIFIER_nondet_int(void);
int level, ready, busy, done;

int main(void) {
    for (;;) {
        busy = 1;
        done = 0;
        do
            level = __VERIFIER_nondet_int();
        while (level <= 3);
        while (!(ready = __VERIFIER_nondet_int()))
            ;
        busy = 0;
        done = 1;
    }
}
