// options: --signed unbounded
int ninety_one(int n) { // expect: proved, "by induction"
    return n > 100 ? n - 10 : ninety_one(ninety_one(n + 11));
}
static int depth(int n) { // expect: proved
    return n <= 0 ? 1 : depth(n - 1) + 1;
}
void steps_by_a_result(int n, int k) {
    while (n > 0) // expect: proved, "depth(n)"
        n -= depth(k);
}
static int zero_far_down(int n) { // expect: proved
    return n <= 0 ? 50 : zero_far_down(n - 1) - 1;
}
void may_stall(int n, int k) {
    while (n > 0) // expect: not proved
        n -= zero_far_down(k);
}
static int changes_its_argument(int n) { // expect: proved
    if (n <= 0)
        return --n + 1;
    n -= 5;
    return changes_its_argument(n) < n ? n : n + 1;
}
void relies_on_the_argument(int n) {
    while (changes_its_argument(n) < n) { // expect: not proved
    }
}
