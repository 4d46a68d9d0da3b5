/* A jump into a loop's body passes its test by, and may never get to its head. */
static void spin(int n) {
    while (n < 0) { // expect: refuted
    }
}
static void resume(int state, int n) {
    switch (state) {
    case 0:
        while (n > 0) { // expect: refuted
            n--;
        case 1:
            spin(n);
        }
    }
}
void jump_in(int n) {
    goto middle;
    while (n > 0) { // expect: refuted
        n--;
    middle:
        spin(n);
    }
}
void jump_in_harmlessly(int n) {
    n = 5;
    goto middle;
    while (n > 0) { // expect: proved
        n--;
    middle:
        spin(n);
    }
}
int main(void) {
    resume(1, -1);
}
