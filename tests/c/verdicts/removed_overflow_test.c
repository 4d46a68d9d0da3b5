/* A compiler removes a test for an overflow that has already happened. */
void product(int n) {
    int size = n * 4;
    if (size / 4 != n)
        return;
    for (int room = 1; room < n; room *= 2) { // expect: unknown (unless overflow)
    }
}
void sum(int start, int other) {
    int next = start + 1;
    if (other || next <= start)
        return;
    while (start == 2147483647) { // expect: not proved
    }
}
void in_time(int n) {
    if (n > 2147483647 / 4)
        return;
    for (int room = 1; room < n; room *= 2) { // expect: proved
    }
}
void changed_since(int low) {
    int high = low + 10;
    while (low < high) // expect: proved
        low++;
}
static int add(int a, int b) {
    return a + b;
}
static int add_through(int a, int b) {
    int sum = add(a, b);
    return sum;
}
void returned(int a, int b) {
    if (a <= 0 || b <= 0 || add_through(a, b) < 0)
        return;
    while (a > 2147483647 - b) { // expect: not proved
    }
}
void returned_above(int a) {
    int next = add(a, 1);
    if (next <= a)
        return;
    while (a == 2147483647) { // expect: unknown (unless overflow)
    }
}
static int is_above(int next, int start) {
    return next > start;
}
void passed(int a) {
    if (!is_above(a + 1, a))
        return;
    while (a == 2147483647) { // expect: unknown (unless overflow)
    }
}
void returned_in_range(int a, int left) {
    if (a < 0 || a > 100)
        return;
    int step = add(a, 1);
    if (step <= 0)
        return;
    while (left > 0) // expect: proved
        left -= step;
}
