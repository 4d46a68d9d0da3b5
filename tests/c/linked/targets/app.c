unsigned pace(unsigned step), gain(void);

int main(void) {
    for (unsigned n = 9; n; n -= pace(1) * gain()) {} // expect: proved
}
