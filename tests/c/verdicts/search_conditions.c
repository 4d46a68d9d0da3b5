/* What a run that the search finds depends on. */
#include <stdint.h>

extern const uint8_t WIDTHS[4];
int fetch(uint8_t *byte);
int chunk_size(void);
unsigned receive(uint8_t *bytes, unsigned room);
void trace(int);
void fatal(void);

void constant_table(unsigned n, unsigned kind) {
    for (unsigned i = 0; i < n; i += WIDTHS[kind & 3]) { // expect: unknown (unless extern-const)
    }
}

void unseen_write(const uint8_t *p, unsigned n) {
    for (unsigned i = 0; i < n; i += p[i]) // expect: unknown (waits), "trace()"
        trace(0);
}

void harmless_call(const uint8_t *p, unsigned n) {
    uint8_t step = p[0] ^ p[1];
    for (unsigned i = 0; i < n; i += step) // expect: refuted (plain)
        trace(0);
}

void guarded(const uint8_t *p, unsigned n) {
    uint8_t step = p[0] & p[1];
    if (!step)
        fatal();
    for (unsigned i = 0; i < n; i += step) { // expect: unknown (unless never-returns)
    }
}

void written_before(unsigned n) {
    uint8_t bytes[2];
    fetch(bytes);
    for (unsigned i = 0; i < n; i += bytes[0] & bytes[1]) { // expect: unknown (unless writes)
    }
}

void masked_wait(volatile const uint32_t *status, const uint32_t *masks) {
    while (*status & masks[0] & masks[1]) { // expect: refuted (waits)
    }
}

/* A helper's callers may pass on any bytes that they receive, but not count on a number. */
static void walk(const uint8_t *p, unsigned n) {
    for (unsigned i = 0; i < n; i += p[i]) { // expect: refuted (plain), "`on_frame` may be called"
    }
}

void on_frame(void) {
    uint8_t frame[32];
    unsigned size = receive(frame, sizeof frame);
    if (size <= sizeof frame)
        walk(frame, size);
}

static void drain(unsigned count, unsigned chunk) {
    while (count > chunk) // expect: unknown (unless result)
        count -= chunk;
}

void flush(unsigned count) {
    drain(count, (unsigned)chunk_size());
}

static void stride(unsigned count, unsigned chunk) {
    while (count > chunk) // expect: not refuted (unless callers)
        count -= chunk;
}

void hashed(unsigned count, unsigned a) {
    stride(count, a * a ^ 2);
}
