// options: --goal termination
void abort(void) {
}
int main(void) { // expect: refuted
    abort();
    for (;;) {
    }
}
