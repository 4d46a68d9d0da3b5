/* The later operand is only a value. */
// options: --goal termination
struct pair {
    int a, b;
};
static int copy(struct pair *to) {
    *to = (struct pair){1, 1};
    return 0;
}
int main(void) { // expect: unknown (unless order)
    struct pair p = {0, 0};
    int r = copy(&p) + p.b;
    while (!r) {
    }
    return 0;
}
