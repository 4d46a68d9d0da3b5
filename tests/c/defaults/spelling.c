/* An operation is named as it is written. */
void after(int n) {
    for (int i = 0; i <= n; i++) {} // expect: refuted, "`i++` overflows"
}
void before(int n) {
    for (int i = 0; i >= n; --i) {} // expect: refuted, "`--i` overflows"
}
void through_pointer(int *p, int n) {
    for (*p = 0; *p <= n; (*p)++) {} // expect: refuted, "`(*p)++` overflows"
}
