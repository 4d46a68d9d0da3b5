/* The resets stop, and then the drift takes over. */
int input(void);

int main(void) {
    int x = input(), y = input(), t = input();
    while (x > 0) {
        if (t > 0) {
            x = input();
            if (x > 1000)
                x = 1000;
        } else
            x += y;
        t--;
        y--;
    }
    return 0;
}
