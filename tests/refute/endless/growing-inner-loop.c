// options: --goal termination --signed unbounded
// The inner loop ends each time, and the outer one never.
int main(void) {
    int size = 1;
    while (size > 0) {
        int i = 0;
        while (i < size)
            i++;
        size = i + 1;
    }
}
