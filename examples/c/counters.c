/* Counters that are too narrow, or of the wrong sign. */
#include <stddef.h>
#include <stdint.h>

static uint8_t screen[320];

void clear_screen(void) {
    for (uint8_t x = 0; x < sizeof screen; x++) // expect: refuted
        screen[x] = 0;
}

void clear_screen_properly(void) {
    for (size_t x = 0; x < sizeof screen; x++) // expect: proved
        screen[x] = 0;
}

unsigned digits_backwards(unsigned last) {
    unsigned sum = 0;
    for (unsigned i = last; i >= 0; i--) // expect: refuted
        sum += i % 10;
    return sum;
}

int width(int value) {
    int bits = 0;
    for (; value != 0; value >>= 1) // expect: refuted
        bits++;
    return bits;
}
