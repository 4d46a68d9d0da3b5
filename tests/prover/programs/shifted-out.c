/* Whatever the mask is at first, zeros fill it from below. */
unsigned long input(void);

int main(void) {
    unsigned long mask = input();
    while (mask != 0)
        mask <<= 3;
    return 0;
}
