// Compiled, it exits 1, the value of reg.raw.
struct {
    union {
        struct {
            union { int mode; };
        };
        int raw;
    };
} reg;
//@ ltl invariant zero: []AP(reg.raw == 0); // expect: refuted
int main(void) {
    reg.mode = 1;
    return reg.raw;
}
