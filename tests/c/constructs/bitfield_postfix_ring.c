// Compiled, it exits 0 after 9 rounds.
// options: --goal termination
struct ring { unsigned head : 4; };
int main(void) { // expect: proved
    struct ring r = {0};
    unsigned offset;
    do {
        offset = r.head++ * 2;
    } while (offset < 16);
    return 0;
}
