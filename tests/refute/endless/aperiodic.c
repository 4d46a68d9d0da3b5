// options: --goal termination --signed unbounded
// Each descent is longer than the one before.
int main(void) {
    int top = 1;
    int level = 1;
    while (level >= 0 && level <= top) {
        if (level == 0) {
            top++;
            level = top;
        } else {
            level--;
        }
    }
}
