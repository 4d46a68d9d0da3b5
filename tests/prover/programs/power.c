/* A product of numbers above 1 grows. */
int input(void);

int main(void) {
    int n = input(), b = input(), p = 1;
    if (b < 2)
        return 0;
    while (p < n)
        p *= b;
    return 0;
}
