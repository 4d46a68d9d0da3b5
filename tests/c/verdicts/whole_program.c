// options: --goal termination
int sensor(void);
void sample(int *);
int limit = __VERIFIER_nondet_int();
untyped;

main() { // expect: unknown (waits), "`sensor()` keeps returning 4"
    int value = 0;
    while (untyped < limit) {
        untyped++;
        undeclared();
    }
    sample(&value);
    while (value == 3 && sensor() == 4) {
    }
}
