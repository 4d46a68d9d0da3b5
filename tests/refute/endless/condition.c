// options: --signed unbounded
// shows: It terminates if `step >= 1` whenever the loop is entered
void count(int end, int step) {
    for (int i = 0; i < end; i += step) {
    }
}
