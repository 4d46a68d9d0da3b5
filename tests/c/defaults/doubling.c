/* The capacity wraps to 0. */
int main(void) {
    int need = 1500000000, capacity = 1;
    while (capacity < need) // expect: refuted (undefined overflow), "`capacity *= 2` overflows"
        capacity *= 2;
    return 0;
}
