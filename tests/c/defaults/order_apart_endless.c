/* They do not meet in any round of the cycle either. */
// options: --goal termination
static int flip(int *p) {
    return *p ^= 1;
}
int main(void) { // expect: refuted (plain)
    int a = 0, b = 0;
    while (flip(&a) == flip(&b)) {
    }
    return 0;
}
