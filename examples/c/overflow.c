/* A signed overflow matters only if the end of the loop depends on it. */

int checksum(const int *words, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) // expect: proved
        sum += words[i];
    return sum;
}

/* Above 2^30 the doubling overflows, and the capacity then stays at 0. */
int grow(int need) {
    int capacity = 16;
    while (capacity < need) // expect: refuted, "overflow"
        capacity *= 2;
    return capacity;
}

int grow_or_fail(int need) {
    int capacity = 16;
    if (need > 1 << 30)
        return -1;
    while (capacity < need) // expect: proved
        capacity *= 2;
    return capacity;
}
