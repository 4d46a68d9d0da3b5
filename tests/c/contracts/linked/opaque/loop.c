/* This file does not know the struct, but its proof would use the fact. */
struct ring;
unsigned step_of(const struct ring *);

void walk(const struct ring *ring) {
    for (unsigned at = 0; at < 9; at += step_of(ring)) { // expect: unknown (unless contract)
    }
}
