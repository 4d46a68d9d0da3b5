/* A loop within what is not supported is still a goal. */
int in_initialiser(int n) {
    char a[1 << 22] = {[0 ...(1 << 22) - 1] = ({
        while (n) {} // expect: unknown, "not supported"
        do {} while (0);
        1;
    })};
    return a[0];
}
