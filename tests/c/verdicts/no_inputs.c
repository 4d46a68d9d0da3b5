/* Standard functions give no inputs, even without their headers. */
// options: --assume valid-accesses
int toascii(int);
long lroundf(float);
int result, divisor;

//@ ltl invariant small: []AP(result < 3); // expect: not refuted
//@ ltl invariant ends: <>AP(divisor == 1); // expect: proved, "no division by zero stops"
int main(void) {
    result = toascii(1);
    result = lroundf(2.0f);
    int quotient = 1 / divisor;
    divisor = 1;
}
