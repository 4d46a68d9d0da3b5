/* The step suits the direction, but two other loops come between its choice and its use. */
int input(void);

int main(void) {
    int from = input(), to = input(), x = input(), wait = input(), step = 0;
    if (from < to)
        step = 2;
    while (wait > 0)
        wait--;
    while (wait < 9)
        wait++;
    while (from < to && x > 0)
        x -= step;
    return 0;
}
