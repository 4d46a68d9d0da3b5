// options: --target avr -DLIMIT=70000L -Iinclude
#include "board.h"
#include <stdint.h>
void sixteen_bits(void) {
    for (unsigned i = 0; i < LIMIT; i++) { // expect: refuted
    }
}
void wide_enough(void) {
    for (uint32_t i = 0; i < LIMIT; i++) { // expect: proved
    }
}
void promoted_to_unsigned(uint16_t n) {
    while (n - 1 < 0) { // expect: proved
    }
}
void in_a_header(void) {
    for (int i = 0; i < 3; i++) // expect: refuted
        wait_for_ready();
}
