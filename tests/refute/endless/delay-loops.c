// The delay loops do not accept, so a distance shows that each is left.
// shows: more rounds
// hides: signed overflow
int led;
//@ ltl invariant dark: <>[] AP(led == 0);
int main(void) {
    for (;;) {
        led = 1;
        for (int i = 0; i < 1000000; i++) {
        }
        led = 0;
    }
}
