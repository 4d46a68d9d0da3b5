// options: --goal termination
__attribute__((constructor)) static void early(void) {
    for (;;) {
    }
}
int main(void) { // expect: refuted
}
