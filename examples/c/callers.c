/* Whether a loop ends may depend on its callers. */

/* Only main calls this: with a positive stride, and a limit that keeps `i` from overflowing. */
static int sum_every(int stride, int limit) {
    int sum = 0;
    for (int i = 0; i < limit; i += stride) // expect: proved, "as called from main"
        sum += i;
    return sum;
}

/* Another file may call this with any stride. */
int count_every(int stride, int limit) {
    int count = 0;
    for (int i = 0; i < limit; i += stride) // expect: refuted
        count++;
    return count;
}

int main(int count, char **arguments) {
    (void)arguments;
    if (count > 1000)
        return -1;
    return sum_every(2, count) + sum_every(5, 100);
}
