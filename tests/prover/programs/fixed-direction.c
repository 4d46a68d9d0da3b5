/* The direction is chosen once, before the loop. */
int input(void);

int main(void) {
    int x = input(), d;
    if (input())
        d = 1;
    else
        d = -1;
    while (x > -100 && x < 100)
        x += d;
    return 0;
}
