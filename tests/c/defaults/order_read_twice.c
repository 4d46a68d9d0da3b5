/* The second operand's own read does not hide that of the first. */
// options: --goal termination
static int x, y;
static int peek(const int *p) {
    return *p;
}
static int bump(int *p, int *q) {
    int old = peek(p) + peek(q);
    *p = old + 1;
    return 0;
}
int main(void) { // expect: unknown (unless order)
    int r = peek(&x) + bump(&x, &y);
    while (r) {
    }
    return 0;
}
