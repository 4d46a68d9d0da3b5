int level, mode, spare;

/*@ assigns \nothing; ensures 0 <= \result <= 3; */
int sensor(void);
/*@ assigns spare; ensures spare == 0; */
void recycle(void);

//@ ltl invariant bounded: [] AP(level <= 3); // expect: proved, "`sensor` meets its contract"
//@ ltl invariant low: [] AP(level <= 2); // expect: refuted
//@ ltl invariant calm: [] AP(mode == 0); // expect: proved
//@ ltl invariant between: [] AP(spare == 0); // expect: unknown
int main(void) {
    for (;;) {
        level = sensor();
        recycle();
    }
}
