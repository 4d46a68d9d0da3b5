/* An odd number does not miss 1. */
int input(void);

int main(void) {
    int x = input();
    if (x <= 0 || x % 2 == 0)
        return 0;
    while (x != 1)
        x -= 2;
    return 0;
}
