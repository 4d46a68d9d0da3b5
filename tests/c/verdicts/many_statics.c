/* Among many static variables, a system has only those that matter to it. */
#define TEN(n) int n##0 = 0, n##1 = 1, n##2 = 2, n##3 = 3, n##4 = 4, n##5 = 5, n##6 = 6, n##7 = 7, n##8 = 8, n##9 = 9
TEN(a); TEN(b); TEN(c); TEN(d); TEN(e); TEN(f); TEN(g);

static const int steps[2] = {1, 0};
static int level = 3;
static int *alias = &level;
int *handed_out = &b1;
int *somewhere(void);

void by_a_constant(unsigned n) {
    for (unsigned i = 0; i < n; i += steps[0]) {} // expect: proved
    for (unsigned i = 0; i < n; i += steps[1]) {} // expect: refuted
}

static void raise_level(void) { *alias = 3; }

void through_an_initial_pointer(void) {
    for (level = 3; level > 0; level--) // expect: not proved
        raise_level();
}

void through_a_pointer_that_is_not_named(void) {
    int *p = somewhere();
    for (b1 = 3; b1 > 0; b1--) // expect: not proved
        *p = 3;
}

int main(void) {
    while (a7 != 0) // expect: proved
        a7 -= a1;
}
