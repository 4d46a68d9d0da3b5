/* Atoms are C: macros, enum constants, plain flags, and the types' own arithmetic. */
#define LIMIT 3
#define IS_FULL(count) ((count) >= LIMIT)
enum Mode { OFF, ON } mode;
unsigned char small = 255;
int count, flag;

//@ ltl invariant macro: <>AP(IS_FULL(count)); // proved
//@ ltl invariant constant: <>[]AP(mode == ON); // proved
//@ ltl invariant plain: !AP(flag) U AP(count == LIMIT); // proved
//@ ltl invariant wraps: <>AP(small == 0); // proved
//@ ltl invariant dependent: [](AP(count < 2) || AP(count > 2)); // refuted

#ifdef NOT_DEFINED
//@ ltl invariant macro: [] nonsense
#endif

int main(void) {
    while (count < LIMIT)
        count++;
    flag = 2;
    small++;
    mode = ON;
}
