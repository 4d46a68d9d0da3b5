// options: --clock Ticker.value:down:24 --clock timer.count
#include <stdint.h>

typedef struct {
    volatile uint32_t control;
    volatile uint32_t value;
} Ticker;

#define TICKER ((Ticker *)0xE000E010u)
#define OTHER_TICKER ((Ticker *)0xE000F010u)

void masked(void) {
    uint32_t start = TICKER->value;
    while (((start - TICKER->value) & 0xFFFFFF) < 1000) { // expect: proved, "Ticker.value"
    }
}

void unmasked(void) {
    int32_t start = TICKER->value;
    while (start - (int32_t)TICKER->value < 1000) { // expect: refuted (plain)
    }
}

void in_step(void) {
    while (((OTHER_TICKER->value - TICKER->value) & 0xFFFFFF) < 1000) { // expect: refuted
    }
}

struct timer {
    volatile uint16_t status;
    volatile uint16_t count;
};

struct handle {
    struct timer *timer;
};

void from_zero(struct timer *timer) {
    timer->count = 0;
    while (timer->count < 1000) { // expect: proved
    }
}

void reset_each_round(struct timer *timer) {
    do // expect: refuted (plain)
        timer->count = 0;
    while (timer->count == 0);
}

void through_handle(struct handle *handle) {
    uint16_t start = handle->timer->count;
    while ((uint16_t)(handle->timer->count - start) < 1000) { // expect: proved
    }
}

void promoted(struct timer *timer) {
    uint16_t start = timer->count;
    while (timer->count - start < 1000) { // expect: refuted (plain)
    }
}

/* Each timer is read once, so none has to advance. */
void one_after_another(struct timer *timer) {
    while (timer->count < 1000) // expect: not proved
        timer++;
}

void copied_once(struct timer *timer) {
    struct timer copy = *timer;
    while (copy.count < 1000) { // expect: refuted
    }
}

//@ clock;
volatile uint32_t ticks;

void SysTick_Handler(void) {
    ticks++;
}

void variable(void) {
    uint32_t start = ticks;
    while (ticks - start < 1000) { // expect: proved
    }
}
