/* The step is 1 exactly when the last loop can be entered. */
int input(void);

int main(void) {
    int a = input(), b = input(), x = input(), f, k = input();
    if (a < b)
        f = 1;
    else
        f = 0;
    while (k > 0)
        k--;
    while (a < b && x > 0)
        x -= f;
    return 0;
}
