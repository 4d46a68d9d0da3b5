void kept(unsigned step);
/*@ requires 0 < step < 5; */
void broken(unsigned step);
/*@ ensures \result == 1; */
unsigned part(unsigned size);

void user(unsigned size) {
    kept(2);
    while (size) // expect: refuted
        size -= part(size);
}

void careless(void) {
    broken(0); // warning: this call can break
}
