/* A flag tells the two directions apart. */
int input(void);

int main(void) {
    int i = 0, n = input(), up = 1;
    if (n <= 0)
        return 0;
    while (i >= 0) {
        if (up) {
            i++;
            if (i == n)
                up = 0;
        } else
            i--;
    }
    return 0;
}
