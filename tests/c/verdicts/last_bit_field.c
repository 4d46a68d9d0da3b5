/* A bit-field in the last byte of an array is within the array. */
struct { unsigned char low : 3, high : 3; } table[4];
int done;
//@ ltl invariant never_done: []AP(done == 0); // expect: refuted
int main(void) {
    int count = 4;
    table[count - 1].high = 1;
    done = 1;
    return done;
}
