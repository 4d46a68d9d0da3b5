/* The halves shrink, although the middle is rounded. */
int input(void);

int main(void) {
    int lo = 0, hi = input();
    while (lo <= hi) {
        int m = lo + (hi - lo) / 2;
        if (input())
            lo = m + 1;
        else
            hi = m - 1;
    }
    return 0;
}
