//@ ltl invariant safe: []AP(level <= 3);
//@ ltl invariant stops: [](AP(pump) ==> <>AP(!pump));

extern int __VERIFIER_nondet_int(void);
int level, pump;

int main(void) {
    for (;;) {
        pump = level < 3;
        if (pump)
            level++;
        if (level > 0 && __VERIFIER_nondet_int())
            level--; // a tap is open
    }
}
