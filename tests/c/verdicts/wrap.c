// options: --signed wrap
void int_wraps(void) {
    for (int i = 1; i > 0; i++) { // expect: proved, "wraps"
    }
}
void up_to_and_including(int n) {
    for (int i = 0; i <= n; i++) { // expect: refuted
    }
}
