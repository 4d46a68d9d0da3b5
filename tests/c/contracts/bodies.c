int total, calls;
unsigned sample(void);

/*@ requires n > 0; ensures \result < n; */
unsigned lower(unsigned n) { // expect: proved
    if (n < 100)
        return n - 1;
    return lower(n - 7) + 5;
}

void descend(unsigned n) {
    while (n) // expect: proved
        n = lower(n);
}

/*@ ensures \result > 0; */
unsigned some(unsigned n) {
    if (n == 5)
        return 0; // warning: this return can break `ensures \result > 0` of `some`
    return 1;
}

void misled(unsigned n) {
    while (n) // expect: refuted (plain)
        n -= some(n);
}

/* The parameter is the value that was passed. */
/*@ ensures \result == n; */
unsigned changed(unsigned n) {
    n = 0;
    return n; // warning: this return can break
}

/*@ assigns \nothing; */
void counts(void) {
    calls = 3; // warning: this can break the `assigns` of `counts`
}

void not_misled(void) {
    for (calls = 0; calls < 9; calls++) // expect: refuted (plain)
        counts();
}

/*@ requires n < 100; assigns total, *out, buffer[0 .. n - 1]; ensures *out == 1; */
void keeps(int *out, char *buffer, unsigned n) {
    for (unsigned i = 0; i < n; i++) // expect: proved
        buffer[i] = 0;
    total = 2;
    *out = 1;
}

/*@ assigns buffer[0 .. 3]; */
void overruns(char *buffer) {
    buffer[4] = 0; // warning: this can break the `assigns`
}

/*@ assigns \nothing; */
unsigned hides(void) {
    return sample(); // note: was not shown to keep the `assigns`
}
