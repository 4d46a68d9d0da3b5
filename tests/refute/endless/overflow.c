// options: --goal termination --signed unbounded
// shows: depends on signed overflow
int __VERIFIER_nondet_int(void);
int main(void) {
    int x = __VERIFIER_nondet_int();
    while (x > 0)
        x = x + 1;
}
