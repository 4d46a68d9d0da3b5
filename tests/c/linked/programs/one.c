void count(unsigned step);
void count_for_one(unsigned step);
unsigned pace(void);

unsigned hook(void) { return 1; }

int main(void) {
    count(1);
    count_for_one(1);
    for (unsigned n = 9; n; n -= hook()) {} // expect: proved
    for (unsigned n = 9; n; n -= pace()) {} // expect: unknown, "definitions"
}
