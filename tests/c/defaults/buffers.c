#include <stddef.h>
#include <stdint.h>

volatile uint32_t sink;
static struct { uint8_t buf[8]; uint8_t i; } rx;
static uint8_t table[4] = {1, 2, 3, 4};

/* With last = INT_MAX the counter wraps. */
void sweep(int last) { for (int i = 0; i <= last; i += 4096) sink = i; } // expect: refuted (undefined overflow)
/* The ninth store leaves buf and resets the counter. */
void clear(void) { for (rx.i = 0; rx.i <= 8; rx.i++) rx.buf[rx.i] = 0; } // expect: refuted (undefined access), "leaves `rx.buf`"
/* The buffer may hold no line break. */
int line_length(const char *p) { int n = 0; while (p[n] != '\n') n++; return n; } // expect: unknown (unless access, unless overflow)
/* The pointer may step over its end. */
void zero(uint32_t *p, uint8_t *end) { while ((uint8_t *)p != end) *p++ = 0; } // expect: unknown (unless access)
/* The table lacks the key. */
int find(void) { int i = 0; while (table[i] != 0xAB) i++; return i; } // expect: refuted (undefined access), "leaves `table`"
/* The loop has no exit. */
void fill(uint8_t *p) { for (;;) *p++ = 0; } // expect: unknown (unless access)
