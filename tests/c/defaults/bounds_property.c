/* A line of 17 characters overruns the array. */
char line[16];
int len;
int next(void);
//@ ltl invariant in_bounds: []AP(len <= 16); // expect: refuted
int main(void) {
    int c;
    len = 0;
    while ((c = next()) != '\n') line[len++] = c;
    return len > 16;
}
