/* An `ensures` that leaves its type must not end the run. */
extern unsigned count;

/*@ assigns count; ensures count == \old(count) + 1; */
void increase(void);

/*@ assigns count; ensures count > \old(count); */
void grow(void);

/*@ assigns count; ensures count == \old(count) + 1; */
void increase_below(void);

/*@ assigns count; ensures count == (unsigned)(\old(count) + 1); */
void wrap(void);

void for_ever(void) {
    for (;;)        // expect: unknown
        increase(); // warning: may leave no value
}

void growing(void) {
    for (;;)    // expect: unknown
        grow(); // warning: may leave no value
}

void bounded(void) {
    while (count < 100) // expect: proved
        increase_below();
}

void wrapping(void) {
    while (count != 100) // expect: proved
        wrap();
}
