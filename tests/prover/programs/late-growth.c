/* The second loop is never entered, as y grows only in the second half. */
int input(void);

int main(void) {
    int x = 0, y = 50;
    while (x < 100) {
        if (x < 50)
            x++;
        else {
            x++;
            y++;
        }
    }
    while (y != 100) {
    }
    return 0;
}
