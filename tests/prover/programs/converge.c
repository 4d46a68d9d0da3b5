/* The distance falls, from either side. */
int input(void);

int main(void) {
    int x = input(), y = input();
    while (x != y) {
        if (x < y)
            x++;
        else
            y++;
    }
    return 0;
}
