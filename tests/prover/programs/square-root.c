/* A square is at least as large as its root. */
int input(void);

int main(void) {
    int n = input(), i = 0;
    while (i * i < n)
        i++;
    return 0;
}
