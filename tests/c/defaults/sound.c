#include <stddef.h>

static char line[64];

/* An overflow of the sum does not matter. */
int sum(const int *a, int n) { int s = 0; for (int i = 0; i < n; i++) s += a[i]; return s; } // expect: proved, not "signed"
/* The count ends it, and only some callers overrun. */
void blank(int n) { for (int i = 0; i < n; i++) line[i] = ' '; } // expect: proved, "each store stays in its object"
/* The string is finite, and the hash does not matter. */
int hash(const char *s) { int h = 0; while (*s) h = 31 * h + *s++; return h; } // expect: proved, "`s` points to a terminated string"
/* n stays above -3. */
void down(int n) { while (n > 0) n -= 3; } // expect: proved
/* An overflow of the index does not matter. */
void rows(int *m, int w, int h) { for (int y = 0; y < h; y++) m[y * w] = 0; } // expect: proved
/* n falls. */
void copy(char *to, const char *from, size_t n) { while (n--) *to++ = *from++; } // expect: proved

void assumed(int count, int chunk) {
    __builtin_assume(chunk > 0);
    while (count > chunk) // expect: proved
        count -= chunk;
}
