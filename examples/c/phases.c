/* The whole program ends, although the height rises at first. */
// options: --goal termination
unsigned char __VERIFIER_nondet_uchar(void);

int main(void) { // expect: proved
    int bounces = __VERIFIER_nondet_uchar();
throw:;
    int height = 1;
    int speed = __VERIFIER_nondet_uchar();
    while (height > 0 && height < 10000) {
        height += speed;
        if (speed > -50)
            speed--;
    }
    if (bounces-- > 0)
        goto throw;
    return 0;
}
