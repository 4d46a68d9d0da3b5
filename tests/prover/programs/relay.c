/* Three phases, each of which resets the later counters. */
int input(void);

int main(void) {
    int x = input(), y = input(), z = input();
    for (;;) {
        if (z >= 0) {
            z--;
            y = input();
            x = input();
        } else if (y >= 0) {
            z--;
            y--;
            x = input();
        } else if (x >= 0) {
            z--;
            y--;
            x--;
        } else
            break;
    }
    return 0;
}
