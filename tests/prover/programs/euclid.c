/* A remainder is smaller than its divisor, whatever the signs. */
int input(void);

int main(void) {
    int a = input(), b = input();
    while (b != 0) {
        int t = a % b;
        a = b;
        b = t;
    }
    return 0;
}
