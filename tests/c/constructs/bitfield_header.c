// Compiled, it exits 96, the value of header.
struct { unsigned seq : 3; } link_state = {6};
unsigned header;
//@ ltl invariant small: []AP(header < 8); // expect: refuted
int main(void) {
    header = link_state.seq++ << 4;
    return header;
}
