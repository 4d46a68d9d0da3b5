/* An index that is wrapped by its type catches up with another. */
int input(void);

int main(void) {
    unsigned char h = input(), t = input();
    while (h != t)
        t++;
    return 0;
}
