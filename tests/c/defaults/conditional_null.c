/* Without an argument it stores through null, and does not hang. */
// options: --goal termination
int main(int argc, char **argv) { // expect: refuted (undefined access)
    int x = 0;
    int *p = argc > 1 ? &x : 0;
    *p = 1;
    while (argc <= 1 && x) {}
    return 0;
}
