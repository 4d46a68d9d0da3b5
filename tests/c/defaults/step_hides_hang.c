/* With a length of 256 it hangs between two steps. */
int req, ack;
void __VERIFIER_ltl_step(void); int length(void);
//@ ltl invariant served: [](AP(req) ==> <>AP(ack)); // expect: refuted (plain)
int main(void) {
    for (;;) {
        req = 1; ack = 0; __VERIFIER_ltl_step();
        int n = length();
        for (unsigned char i = 0; i < n; i++) {}
        ack = 1; __VERIFIER_ltl_step();
    }
}
