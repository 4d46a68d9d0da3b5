// options: --goal termination
// The input must follow the state.
// shows: in the cycle
int __VERIFIER_nondet_int(void);
int main(void) {
    int expected = 3;
    while (__VERIFIER_nondet_int() == expected)
        expected = 10 - expected;
}
