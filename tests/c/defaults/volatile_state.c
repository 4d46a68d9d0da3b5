/* The program itself never stores 4. */
volatile int state;
//@ ltl invariant small: []AP(state <= 3); // expect: unknown (unless volatile)
int main(void) {
    state = 0;
    for (int i = 0; i < 10; i++) state = state == 3 ? 0 : state + 1;
    return state > 3;
}
