/* Every run leaves the array. */
int main(void) {
    int i;
    int a[4];
    for (i = 0; i <= 7; i++) // expect: refuted (undefined access), "leaves `a`"
        a[i] = 0;
    return a[0];
}
