//@ clock;
unsigned milliseconds(void);

void pause_briefly(void) {
    unsigned start = milliseconds();
#ifdef FIXED
    while (milliseconds() - start < 250) {
#else
    while (milliseconds() < start + 250) {
#endif
    }
}
