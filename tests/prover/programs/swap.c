/* Each variable falls in every other round. */
int input(void);

int main(void) {
    int x = input(), y = input(), t;
    while (x > 0) {
        t = x;
        x = y - 1;
        y = t;
    }
    return 0;
}
