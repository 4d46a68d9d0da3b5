/* A pump keeps a tank filled. Does it ever get a rest? */

//@ ltl invariant safe: []AP(level <= 3);
//@ ltl invariant rests: [](AP(pump) ==> <>AP(!pump));

extern int __VERIFIER_nondet_int(void);
int level, pump;

int main(void) {
    //@ loop endless;
    for (;;) {
        pump = level < 3;
        if (pump)
            level++;
        if (level > 0 && __VERIFIER_nondet_int())
            level--; // a tap is open
    }
}
