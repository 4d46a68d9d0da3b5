// options: --goal termination
// The sum has no linear closed form, so the stem is replayed.
// shows: more rounds
int main(void) {
    int sum = 0;
    for (int i = 0; i < 300; i++)
        sum += i;
    while (sum == 44850) {
    }
}
