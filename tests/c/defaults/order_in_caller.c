/* What a private function is passed depends on an order of evaluation in its caller. */
static int bump(int *p) { return ++*p - 1; }
static void walk(int step) {
    for (int i = 0; i < 9; i += step) {} // expect: not proved (unless order)
}
static void never(int n) {
    if (n)
        while (n) {} // expect: not proved (unless order)
}
void outer(void) {
    int x = 0;
    int sum = x + bump(&x);
    walk(1 - sum);
    never(sum);
}
