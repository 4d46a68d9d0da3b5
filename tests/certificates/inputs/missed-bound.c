// An odd start steps over the bound.
// options: --goal termination
extern int __VERIFIER_nondet_int(void);

int main(void) {
    int x = __VERIFIER_nondet_int();
    while (x != 0)
        x = x - 2;
    return 0;
}
