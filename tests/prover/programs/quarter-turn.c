/* No run has more than two rounds. */
int input(void);

int main(void) {
    int x = input(), y = input();
    while (x > 0) {
        int t = x;
        x = -y;
        y = t;
    }
    return 0;
}
