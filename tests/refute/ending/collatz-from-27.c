// options: --goal termination
// It reaches 1, but no function ranks it: only following the run itself shows that.
int input(void);

int main(void) {
    int x = 27;
    while (x != 1) {
        if (x % 2 == 0)
            x = x / 2;
        else
            x = 3 * x + 1;
    }
    return 0;
}
