/* Steps of 2 reach every remainder modulo 7. */
int input(void);

int main(void) {
    int x = input();
    if (x < 0)
        return 0;
    while (x % 7 != 0)
        x += 2;
    return 0;
}
