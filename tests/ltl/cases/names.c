//@ ltl invariant misspelt: []AP(0 <= pendng); // unknown-name: did you mean `pending`?
//@ ltl invariant unknown: []AP(something_else); // unknown-name: there is no global `something_else`
//@ ltl invariant local: []AP(tries > 0); // not-global: `tries` is local to `main`
//@ ltl invariant call: []AP(next() > 0); // side-effect
//@ ltl invariant hidden: []AP(BUMP > 0); // side-effect
//@ ltl invariant broken: []AP(pending >); // atom-syntax
//@ ltl invariant either: [](AP(pending > 0) || AP(pending < 5)); // always-true
//@ ltl invariant neither: []AP(pending > 0) && <>AP(pending < 0); // always-false
//@ ltl invariant by_type: []AP(size >= 0); // always-true
#ifndef NOT_DEFINED
//@ ltl invariant twice: []AP(pending > 0);
//@ ltl invariant twice: <>AP(pending > 0); // duplicate-name
#endif
#define BUMP (pending++)
int pending;
unsigned size;

static int next(void) {
    return pending++;
}

int main(void) {
    int tries = next();
    return tries;
}
