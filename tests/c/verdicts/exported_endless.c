/* Unseen code may call an exported function in a way that does not end. */
// options: --goal termination
void poll(void);

void walk(int step) {
    for (int i = 0; i < 9; i += step) {
    }
}
int main(void) { // expect: unknown, "`poll` calls `walk`"
    walk(2);
    poll();
}
