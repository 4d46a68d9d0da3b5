/* An index that is wrapped by a remainder catches up with another. */
int input(void);

int main(void) {
    int h = input(), t = input();
    if (h < 0 || t < 0 || h > 63 || t > 63)
        return 0;
    while (h != t)
        t = (t + 1) % 64;
    return 0;
}
