/* The whole program ends, although the height rises at first. */
// options: --goal termination
int __VERIFIER_nondet_int(void);

int main(void) { // expect: proved
    int height = __VERIFIER_nondet_int();
    int speed = __VERIFIER_nondet_int();
    int bounces = __VERIFIER_nondet_int();
throw:
    while (height > 0) {
        height += speed;
        speed--;
    }
    if (bounces-- > 0) {
        height = 1;
        speed = __VERIFIER_nondet_int();
        goto throw;
    }
    return 0;
}
