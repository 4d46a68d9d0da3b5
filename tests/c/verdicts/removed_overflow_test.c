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
