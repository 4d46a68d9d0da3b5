/* Sums of floating-point numbers advance as long as the step is not lost in rounding. */
#include <stdint.h>

void sweep(int16_t from, int16_t to, double step) {
    if (step >= 0.25)
        for (double x = from; x <= to; x += step) { // expect: proved
        }
}

void tiny_step(int16_t from, int16_t to, double step) {
    if (step > 0)
        for (double x = from; x <= to; x += step) { // expect: not proved
        }
}

void tenths(void) {
    for (float x = 0; x < 100; x += 0.1f) { // expect: proved
    }
}

void exact_tenths(void) {
    for (float x = 0; x != 1; x += 0.1f) { // expect: not proved
    }
}

void beyond_its_digits(int n) {
    for (float x = 0; x < n; x += 1) { // expect: not proved
    }
}

void within_its_digits(int n) {
    for (double x = 0; x < n; x++) { // expect: proved
    }
}

void down_from_anywhere(double x) {
    while (x > 0) // expect: not proved
        x -= 1;
}

void down_from_a_limit(double x) {
    if (x < 1e6)
        while (x > 0) // expect: proved
            x -= 1;
}

void not_a_number(double x) {
    if (!(x >= 1e6))
        while (!(x <= 0)) // expect: not proved
            x -= 1;
}

int clamp(float p) { // expect: proved
    return p <= 0 ? clamp(0.05f) : p >= 1 ? clamp(0.95f) : 0;
}

int clamp_to_the_edge(float p) { // expect: not proved
    return p <= 0 ? clamp_to_the_edge(0.05f) : p >= 1 ? clamp_to_the_edge(1) : 0;
}

/* The double is rounded to 1 on its way in. */
int clamp_near_the_edge(float p) { // expect: not proved
    return p >= 1 ? clamp_near_the_edge(0.99999999) : 0;
}

void close_together(double x) {
    if (x > 1e-9)
        while (x < 2e-9) { // expect: not proved
        }
}

void as_an_integer(void) {
    union {
        double real;
        uint64_t bits;
    } both = {1};
    while (both.bits != 1 << 21) { // expect: not proved
    }
}
