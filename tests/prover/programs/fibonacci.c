/* It needs the invariant that both numbers are positive. */
int input(void);

int main(void) {
    int a = 0, b = 1, n = input();
    while (a < n) {
        int t = a + b;
        a = b;
        b = t;
    }
    return 0;
}
