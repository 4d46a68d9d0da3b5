/* An index that is wrapped by a test catches up with another. */
int input(void);

int main(void) {
    int i = input(), n = input(), k = input();
    if (i < 0 || i >= n || k < 0 || k >= n)
        return 0;
    while (i != k) {
        i++;
        if (i == n)
            i = 0;
    }
    return 0;
}
