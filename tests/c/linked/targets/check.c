unsigned pace(unsigned step), gain(void);

int main(void) {
    for (unsigned n = 9; n; n -= pace(0) * gain()) {} // expect: refuted
}
