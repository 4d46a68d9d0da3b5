//@ ltl invariant global: []AP(mode <= 1); // expect: proved
//@ ltl invariant private: []AP(errors < 3); // expect: refuted
//@ ltl invariant fields: []AP(uart.head < 4 && uart.flags.busy == 0); // expect: proved
void step(void);

int main(void) {
    for (;;) step();
}
