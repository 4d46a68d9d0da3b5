// options: --goal termination
// The inner loop is skipped in each round of the outer one.
int main(void) {
    int count = 0;
    for (int i = 0; i < 50; i++)
        for (int j = 0; j < 1000000; j++)
            count++;
    while (count > 0) {
    }
}
