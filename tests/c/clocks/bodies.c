// options: --clock weak_tick
#include <stdint.h>

static volatile uint32_t ticks;
static int reads;

__attribute__((weak)) uint32_t weak_tick(void) {
    return ticks;
}

void delay(void) {
    uint32_t start = weak_tick();
    while (weak_tick() - start < 10) { // expect: proved
    }
}

/*@ clock; */
static uint16_t counting_tick(void) {
    reads = 0;
    return 7;
}

void keeps_effects(void) {
    for (reads = 0; reads < 3; reads++) // expect: refuted
        counting_tick();
}

void replaces_result(void) {
    while (counting_tick() < 100) { // expect: proved
    }
}
