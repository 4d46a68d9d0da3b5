/* The sign alternates while the size falls. */
int input(void);

int main(void) {
    int x = input();
    while (x != 0) {
        if (x > 0)
            x = -x + 1;
        else
            x = -x - 1;
    }
    return 0;
}
