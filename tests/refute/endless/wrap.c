// options: --goal termination
// An odd counter steps over 0, and unsigned arithmetic cannot overflow.
// hides: signed overflow
unsigned __VERIFIER_nondet_uint(void);
int main(void) {
    unsigned n = __VERIFIER_nondet_uint();
    while (n != 0)
        n -= 2;
}
