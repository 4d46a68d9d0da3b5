// options: --goal termination --signed unbounded
// The graph cannot express the product; the edges can.
int __VERIFIER_nondet_int(void);
int main(void) {
    int x = __VERIFIER_nondet_int();
    while (x > 1)
        x = x * x;
}
