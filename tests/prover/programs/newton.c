/* The estimate falls, and stays positive. */
int input(void);

int main(void) {
    int n = input();
    if (n < 1)
        return 0;
    int x = n, y = (x + 1) / 2;
    while (y < x) {
        x = y;
        y = (x + n / x) / 2;
    }
    return 0;
}
