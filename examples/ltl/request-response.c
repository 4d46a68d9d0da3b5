/* A server takes a request, works through it piece by piece, and answers. */

//@ ltl invariant answered: [](AP(state == WORKING) ==> <>AP(state == ANSWERED)); // proved
//@ ltl invariant complete: [](AP(state == ANSWERED) ==> AP(left == 0)); // proved
//@ ltl invariant asked_first: !AP(state == ANSWERED) WU AP(state == WORKING); // proved

/* Nothing makes a client call. */
//@ ltl invariant busy: []<>AP(state == WORKING); // refuted: `state == WORKING`

extern int __VERIFIER_nondet_int(void);

enum { IDLE, WORKING, ANSWERED } state;
int left;

static void serve(int size) {
    state = WORKING;
    left = size;
    while (left > 512)
        left -= 512;
    left = 0;
    state = ANSWERED;
}

int main(void) {
    for (;;) {
        state = IDLE;
        int size = __VERIFIER_nondet_int();
        if (size > 0)
            serve(size);
    }
}
