/* Without bounds, an argument may lie beyond the range of its parameter. */
// options: --signed unbounded
int __VERIFIER_nondet_int(void);
static void beyond_int(int n) {
    while (n > 2147483647) { // expect: refuted, "signed overflow"
    }
}
int main(void) {
    beyond_int(__VERIFIER_nondet_int() + 1);
}
