/* They meet only in the 300th round. */
// options: --goal termination
static int cells[300];
static int set(int *p) {
    *p = 1;
    return 0;
}
int main(void) { // expect: unknown (unless order)
    int sum = 0;
    for (int i = 0; i < 300; i++)
        sum += cells[299] + set(&cells[i]);
    while (sum) {
    }
    return 0;
}
