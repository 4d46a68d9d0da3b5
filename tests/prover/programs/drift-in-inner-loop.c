/* The phases run through an inner loop. */
int input(void);

int main(void) {
    int x = input(), y = input();
    while (x > 0) {
        y--;
        int i = 0;
        while (i < 3) {
            i++;
            x += y + 5;
        }
    }
    return 0;
}
