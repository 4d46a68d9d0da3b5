/* The run from `main` says nothing of what other callers pass. */
static int set(int *p) {
    *p = 1;
    return 0;
}
void unseen(void);
void work(int *p, int *q) {
    *p = 0;
    int r = *p + set(q);
    while (r) { // expect: not proved (unless order)
    }
}
int main(void) {
    int a, b;
    work(&a, &b);
    unseen();
    return 0;
}
