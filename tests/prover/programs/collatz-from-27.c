/* Only following the run itself shows that it reaches 1. */
int input(void);

int main(void) {
    int x = 27;
    while (x != 1) {
        if (x % 2 == 0)
            x = x / 2;
        else
            x = 3 * x + 1;
    }
    return 0;
}
