/* Both paths go through the same phases. */
// options: --signed unbounded
int input(void);

int main(void) {
    int x = input(), y = input(), z = input();
    while (x > 0) {
        if (input()) {
            x += y;
            y--;
        } else {
            x += z;
            z += y;
            y--;
        }
    }
    return 0;
}
