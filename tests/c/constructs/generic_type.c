// Compiled with clang, it hangs.
// options: --goal termination
int main(void) { // expect: refuted
    int x = _Generic(int, int: 1, default: 0);
    while (x) {}
    return 0;
}
