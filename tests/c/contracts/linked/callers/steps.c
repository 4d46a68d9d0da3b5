/*@ requires 0 < step < 5; */
void kept(unsigned step) {
    for (unsigned at = 0; at < 9; at += step) { // expect: proved
    }
}

/* Its contract stands only in the other file. */
void broken(unsigned step) {
    for (unsigned at = 0; at < 9; at += step) { // expect: unknown (unless contract)
    }
}

unsigned part(unsigned size) {
    return size > 7 ? 0 : 1; // warning: this return can break
}
