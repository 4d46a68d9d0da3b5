/* The direction must be remembered across another loop. */
int input(void);

int main(void) {
    int x = input(), d, k = input();
    if (input())
        d = 1;
    else
        d = -1;
    while (k > 0)
        k--;
    int y = input(), z = input();
    while (y < 100 && z < 100) {
        y += d;
        z -= d;
    }
    return 0;
}
