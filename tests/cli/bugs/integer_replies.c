int __VERIFIER_nondet_int(void);
int poll_device(int *unused);

void await(int *status, int tries) {
    if (__VERIFIER_nondet_int() != 5 || __VERIFIER_nondet_int() != 6)
        return;
    while (tries > 0 && poll_device(status) == 1 && poll_device(status) == 2) {
#ifdef FIXED
        *status = --tries;
#endif
    }
}
