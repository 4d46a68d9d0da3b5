/* An index that is wrapped by a mask catches up with another. */
int input(void);

int main(void) {
    unsigned h = input() & 15, t = input() & 15;
    while (h != t)
        t = (t + 1) & 15;
    return 0;
}
