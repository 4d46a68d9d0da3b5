// options: --goal termination
// The state repeats after a hundred rounds.
// hides: signed overflow
int main(void) {
    int phase = 0;
    while (phase != 1000) {
        phase = (phase + 37) % 100;
    }
}
