/* Lock discipline: the shared counter changes only under the lock,
 * which is never taken twice and always given back. */

//@ ltl invariant balanced: []AP(held == 0 || held == 1); // proved
//@ ltl invariant guarded: [](AP(writing) ==> AP(held == 1)); // proved
//@ ltl invariant released: [](AP(held == 1) ==> <>AP(held == 0)); // proved

extern int __VERIFIER_nondet_int(void);

int held, writing, counter;

static void lock(void) {
    held++;
}

static void unlock(void) {
    held--;
}

static int add(int amount) {
    lock();
    if (amount < 0 || amount > 1000) {
        unlock();
        return -1;
    }
    writing = 1;
    for (int i = 0; i < amount; i++)
        counter++;
    writing = 0;
    unlock();
    return 0;
}

int main(void) {
    for (;;)
        add(__VERIFIER_nondet_int());
}
