/*@ requires 0 < width < 5; */
static void walk(unsigned width) {
    for (unsigned at = 0; at < 9; at += width) { // expect: refuted (plain)
    }
}

int main(void) {
    walk(0); // warning: this call can break
    return 0;
}
