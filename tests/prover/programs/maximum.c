/* The largest of the three falls. */
int input(void);

int main(void) {
    int x = input(), y = input(), z = input();
    while (x > 0 || y > 0 || z > 0) {
        x--;
        y--;
        z--;
    }
    return 0;
}
