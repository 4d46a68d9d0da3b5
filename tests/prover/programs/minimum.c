/* The smaller of the two falls. */
int input(void);

int main(void) {
    int x = input(), y = input();
    while (x > 0 && y > 0) {
        int m = x < y ? x : y;
        if (input()) {
            x = m - 1;
            y = input();
        } else {
            y = m - 1;
            x = input();
        }
    }
    return 0;
}
