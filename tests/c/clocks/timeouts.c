#include <stdint.h>

#define READY (*(volatile uint32_t *)0x40001000u & 4)

//@ clock;
uint32_t now(void);
void poll(void);

void elapsed(void) {
    uint32_t start = now();
    while (now() - start < 100) // expect: proved, "`now` is a clock"
        poll();
}

void signed_deadline(uint16_t span) {
    uint32_t deadline = now() + span;
    while ((int32_t)(deadline - now()) > 0) { // expect: proved
    }
}

void next_tick(void) {
    uint32_t start = now();
    while (now() == start) { // expect: proved
    }
}

void checked(uint32_t span) {
    if (span > 1000)
        return;
    for (uint32_t start = now(), passed = 0; passed < span;) // expect: proved
        passed = now() - start;
}

void counted(void) {
    for (int i = 0; i < 3; i++) // expect: proved, not "clock"
        now();
}

void exact_deadline(void) {
    uint32_t deadline = now() + 100;
    while (now() != deadline) { // expect: refuted (plain), "running_clock"
    }
}

void wrapping_deadline(void) {
    uint32_t deadline = now() + 100;
    while (now() < deadline) { // expect: refuted (plain)
    }
}

void restarted(void) {
    for (;;) { // expect: refuted (plain)
        uint32_t start = now();
        if (now() - start > 0)
            return;
    }
}

void any_delay(uint32_t span) {
    uint32_t start = now();
    while (now() - start < span) { // expect: unknown (unless long-timeout), "span >= 4026531840"
    }
}

int any_timeout(uint32_t span) {
    uint32_t start = now();
    while (!READY) // expect: refuted (waits), "span >= 4026531840"
        if (now() - start > span)
            return -1;
    return 0;
}

/* A sixteenth of the range is the longest step: it can miss 2^28 - 1 values, and not 2^28. */
void longest_timeouts(void) {
    uint32_t start = now();
    while (now() - start < 0xF0000000u) { // expect: proved
    }
    while (now() - start < 0xF0000001u) { // expect: refuted (plain)
    }
}

/* Each read lets it advance, also one whose result is dropped. */
void two_reads(void) {
    uint32_t start = now();
    while (now() - start < 0xF0000000u) // expect: refuted (plain)
        now();
}

void with_callback(void (*idle)(void)) {
    uint32_t start = now();
    while (now() - start < 100) // expect: proved
        idle();
}

#define NOTE(bit)                                                                                  \
    if (*flags & 1u << (bit))                                                                      \
    seen += (bit) + seen / 3

/* The timeout is enough, whatever else a round does. */
uint32_t busy_rounds(volatile uint32_t *flags, uint32_t seen) {
    for (uint32_t start = now();;) { // expect: proved
        NOTE(0); NOTE(1); NOTE(2); NOTE(3); NOTE(4); NOTE(5); NOTE(6); NOTE(7);
        if (now() - start > 100)
            break;
    }
    return seen;
}
