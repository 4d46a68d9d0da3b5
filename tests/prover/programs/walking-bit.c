/* A bit moves up until it falls off the end. */
int main(void) {
    unsigned long long bit = 4;
    while (bit != 0)
        bit *= 2;
    return 0;
}
