// Compiled, it hangs; offset is 12.
// options: --goal termination
struct ring { unsigned head : 3; };
int main(void) { // expect: refuted
    struct ring r = {3};
    unsigned offset = r.head++ * 4;
    while (offset == 12) {}
    return 0;
}
