/* A generator that returns to its seed after 16 rounds. */
int input(void);

int main(void) {
    int x = 1;
    do {
        x = (5 * x + 3) % 16;
    } while (x != 1);
    return 0;
}
