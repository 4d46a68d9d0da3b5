// options: --goal termination
// The inputs would have to grow beyond their type.
unsigned char __VERIFIER_nondet_uchar(void);
int main(void) {
    int last = -1;
    for (;;) {
        int next = __VERIFIER_nondet_uchar();
        if (next <= last)
            return 0;
        last = next;
    }
}
