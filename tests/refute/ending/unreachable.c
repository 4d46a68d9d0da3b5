// options: --goal termination
// The endless loop needs one round more than the stem has.
int main(void) {
    int i = 0;
    while (i < 100000000)
        i++;
    while (i == 100000001) {
    }
}
