/* The program may read anything from a volatile object, and an atom reads what is stored. */
//@ ltl invariant stored: []AP(port == 1); // unknown: Holds unless something else changes `port`
//@ ltl invariant read: []AP(copy == 0 || copy == 1); // refuted
//@ ltl invariant waits: <>AP(done); // refuted: `done` never holds
volatile int port = 1;
int copy, done;

int main(void) {
    copy = port;
    while (port != 1) {
    }
    done = 1;
}
