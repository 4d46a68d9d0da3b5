/* A volatile pointer may give back what was assigned to it. */
// options: --goal termination
int main(void) { // expect: not proved
    int x = 0;
    int *volatile p = &x;
    *p = 1;
    while (x) {
    }
}
