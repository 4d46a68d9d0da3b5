#include <stdint.h>

#define LIMIT (1u << 10)
enum { WIDEST = 64 };
unsigned stride;

/*@ requires 0 < width <= WIDEST && length < LIMIT; */
void chained(unsigned length, unsigned width) {
    for (unsigned at = 0; at < length; at += width) { // expect: proved, "each call of `chained`"
    }
}

//@ requires 2 <= width < 9;
//@ requires length <= UINT32_MAX - 8;
void on_lines(uint32_t length, uint32_t width) {
    for (uint32_t at = 0; at < length; at += width) { // expect: proved
    }
}

/* The sum does not wrap, as it would in C. */
/*@ requires width > 0 && length + width <= UINT32_MAX; */
void mathematical(uint32_t length, uint32_t width) {
    for (uint32_t at = 0; at < length; at += width) { // expect: proved
    }
}

/*@ requires length > 0 ==> stride == 1; */
void implied(unsigned length) {
    for (unsigned at = 0; at < length; at += stride) { // expect: proved
    }
}

/*@ requires length == 77 && width < 3; */
void too_weak(unsigned length, unsigned width) {
    for (unsigned at = 0; at < length; at += width) { // expect: refuted (plain), "`requires length == 77`"
    }
}

/*@ requires width > 0; */
void not_needed(unsigned char length, unsigned width) {
    for (int at = 0; at < length; at++) { // expect: proved, not "precondition"
    }
}

/*@ requires 0 < width < 5; */
void well_called(unsigned char length, unsigned width) {
    for (unsigned at = 0; at < length; at += width) { // expect: proved
    }
}

/*@ requires 0 < width < 5; */
void badly_called(unsigned char length, unsigned width) {
    for (unsigned at = 0; at < length; at += width) { // expect: unknown (unless contract)
    }
}

/*@ requires 0 < width < 5; */
void by_pointer(unsigned char length, unsigned width) {
    for (unsigned at = 0; at < length; at += width) { // expect: unknown (unless contract)
    }
}

void caller(unsigned width) {
    well_called(9, 1 + (width & 3));
    badly_called(9, width & 3); // warning: this call can break `requires 0 < width < 5`
}

void indirect(void) {
    void (*call)(unsigned char, unsigned) = by_pointer;
    call(9, 0); // warning: this call can break
}
