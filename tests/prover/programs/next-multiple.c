/* The remainder goes through its values. */
int input(void);

int main(void) {
    int x = input();
    if (x < 0)
        return 0;
    while (x % 3 != 0)
        x++;
    return 0;
}
