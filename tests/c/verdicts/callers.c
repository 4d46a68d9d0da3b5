int __VERIFIER_nondet_int(void);
void install(void (*)(int));
static int count;
void outside(void);

static void by_step(int step) {
    for (int i = 0; i < 100; i += step) { // expect: proved, "as called from main"
    }
}
static void by_itself(int n) {
    while (n > 0) // expect: proved, not "as called from main"
        n--;
}
static void badly_called(int step) {
    for (int i = 0; i < 100; i += step) { // expect: refuted
    }
}
static void also_a_handler(int step) {
    for (int i = 0; i < 100; i += step) { // expect: unknown, "not seen"
    }
}
void not_called(int step) {
    for (int i = 0; i < 100; i += step) { // expect: refuted, "any arguments"
    }
    install(also_a_handler);
}
static void beyond_int(int n) {
    while (n > 2147483647) { // expect: proved
    }
}
static int one(int n) { return n - 1; }
static int none(int n) { return n; }
int down(int n) { // expect: proved
    return n > 0 ? down(n - 1) + down(n - 2) : 0;
}
int never(int n) { // expect: refuted
    return n ? never(n - 2) : 0;
}
int odd(unsigned n);
int even(unsigned n) { return n ? odd(n - 1) : 1; } // expect: proved
int odd(unsigned n) { return n ? even(n - 1) : 0; } // expect: proved
static void deep(int *p, int n) { // expect: proved
    int own = 0;
    if (n > 0)
        deep(&own, n - 1);
    *p = 1;
}

int main(void) {
    by_step(1);
    by_step(7);
    by_itself(3);
    also_a_handler(1);
    int (*next)(int) = one;
    for (int n = 9; n > 0; n = next(n)) { // expect: proved
    }
    for (count = 0; count < 9; count++) // expect: proved
        outside();
    switch (__VERIFIER_nondet_int()) {
    case 0:
        badly_called(0);
    case 1:
        beyond_int(__VERIFIER_nondet_int() + 1);
        break;
    case 2:
        next = none;
        for (int n = 9; n > 0; n = next(n)) { // expect: refuted
        }
    default:
        for (int set = 0; !set;) { // expect: not refuted
            deep(&set, 5);
        }
    }
}
