/* A recursive call is followed inwards, and summarised on the way back. */
//@ ltl invariant ends: <>AP(done); // proved
//@ ltl invariant untouched: []AP(other == 0); // proved
//@ ltl invariant early: []AP(depth == 0); // refuted
extern int __VERIFIER_nondet_int(void);

int depth, done, other;

static void descend(int n) {
    depth++;
    if (n > 0)
        descend(n - 1);
    depth--;
}

int main(void) {
    descend(__VERIFIER_nondet_int());
    done = 1;
}
