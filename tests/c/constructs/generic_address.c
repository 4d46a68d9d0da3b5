// Compiled, it hangs; p is &x.
int main(void) {
    int x = 0;
    int *p = &_Generic(0, int: x, long: 1L);
    while (x < 10) { // expect: refuted
        x++;
        *p = 0;
    }
    return 0;
}
