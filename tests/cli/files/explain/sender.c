//@ ltl invariant delivered: [](AP(waiting) ==> <>!AP(waiting));

extern _Bool __VERIFIER_nondet_bool(void);
int waiting, line_works;

int main(void) {
    for (;;) {
        waiting = 1;
        do
            line_works = __VERIFIER_nondet_bool();
        while (!line_works);
        waiting = 0;
    }
}
