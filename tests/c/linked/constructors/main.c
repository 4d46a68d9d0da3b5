/* A constructor in C++ may change what is exported. */
unsigned step = 1;
static unsigned own_step = 1;

int main(void) {
    for (unsigned n = 9; n; n -= step) {} // expect: not proved (unless writes), "setup.cpp"
    for (unsigned n = 9; n; n -= own_step) {} // expect: proved
}
