/* An even number does not miss 0. */
// options: --signed unbounded
int input(void);

int main(void) {
    int x = input();
    if (x < 0)
        return 0;
    x = 2 * x;
    while (x != 0)
        x -= 2;
    return 0;
}
