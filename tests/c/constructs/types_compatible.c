// Compiled, it exits 0.
// options: --goal termination
int main(void) { // expect: proved
    int n = 0, *p = &n;
    while (__builtin_types_compatible_p(__typeof__(p), __typeof__(n))) {}
    return 0;
}
