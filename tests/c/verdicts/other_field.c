// options: --goal termination
void sample(int *);
int main(void) { // expect: not refuted
    struct { int value, flag; } s = {0, 0};
    sample(&s.value);
    while (s.flag) {
    }
}
