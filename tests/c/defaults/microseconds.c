/* The product wraps to a negative value. */
int timeout_us;
//@ ltl invariant positive: []AP(timeout_us >= 0); // expect: refuted (undefined overflow), "`seconds * 1000000` overflows"
int main(void) {
    int seconds = 3600;
    timeout_us = seconds * 1000000;
    return timeout_us < 0;
}
