// options: --goal termination
// The stem is one obligation, and shown folded.
// shows: more rounds
// shows: i = 100000000
// hides: signed overflow
int main(void) {
    int i = 0;
    while (i < 100000000)
        i++;
    while (i == 100000000) {
    }
}
