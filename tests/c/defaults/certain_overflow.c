/* Compiled with gcc -O2, it hangs. */
volatile int out;
int main(void) {
    int x = 2147483000;
    for (int i = 0; i < 1000; i++) // expect: refuted (undefined overflow)
        out = x++;
    return 0;
}
