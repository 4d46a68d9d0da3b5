/* The variable is private, and the count does not matter. */
int sensor(void);
static int heater, cycles;
//@ ltl invariant switches: []AP(heater == 0 || heater == 1); // expect: proved
int main(void) {
    for (;;) {
        heater = sensor() < 20;
        cycles++;
    }
}
