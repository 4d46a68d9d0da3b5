// The negated loop test, and a test that no run meets, are no conditions.
// hides: terminates if
int __VERIFIER_nondet_int(void);
int main(void) {
    int step = 0;
    int x = __VERIFIER_nondet_int();
    while (x > 0)
        x -= step;
}
