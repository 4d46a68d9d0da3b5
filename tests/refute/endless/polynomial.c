// options: --signed unbounded
// The guard is a polynomial invariant, which needs another one for `odd`.
int main(void) {
    int n = 0;
    int square = 0;
    int odd = 1;
    while (square == n * n) {
        n++;
        square += odd;
        odd += 2;
    }
}
