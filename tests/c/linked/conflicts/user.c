extern int wide;
extern int table[];
extern const int changing;
unsigned narrow(int n);

void variable(void) {
    int step = wide; // warning: disagree on the type of `wide`
    for (int i = 0; i < 9; i += step) {} // expect: unknown, "declaration"
}

void function(void) {
    unsigned step = narrow(0); // warning: disagree on the type of `narrow`
    for (unsigned i = 0; i < 9; i += step) {} // expect: unknown, "declaration"
}

void compatible(void) {
    for (int i = 0; i < 3; i++) implicit(table[i]); // expect: proved
}
