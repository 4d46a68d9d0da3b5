// So many paths that concrete runs are tried before the graph is built.

int __VERIFIER_nondet_int(void);

#define TOGGLE(x)                                                                                  \
    if (__VERIFIER_nondet_int())                                                                   \
        x = 1 - x;
#define FOUR(a, b) TOGGLE(a) TOGGLE(b) TOGGLE(a) TOGGLE(b)
#define SIXTEEN(a, b) FOUR(a, b) FOUR(b, a) FOUR(a, b) FOUR(b, a)

int main(void) {
    int a = 0;
    int b = 0;
    while (a + b < 2) {
        SIXTEEN(a, b);
        SIXTEEN(b, a);
        SIXTEEN(b, b);
        SIXTEEN(a, a);
        SIXTEEN(a, b);
    }
}
