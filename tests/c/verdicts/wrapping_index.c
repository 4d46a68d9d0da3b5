/* An index as wide as a pointer wraps, and so leads backwards. */
#include <stddef.h>

void stores(void) {
    char a[4] = {0}, *p = a + 2;
    size_t k = -1;
    p[k] = 1;
    while (a[1]) { // expect: refuted
    }
}
void subtracts(size_t i) {
    int a[4] = {0}, *p = a + 2;
    if (i > 1)
        return;
    p[i - 1] = 1;
    while (a[1]) { // expect: refuted
    }
}
void advances(void) {
    char a[4] = {0}, *p = a + 2;
    size_t k = -1;
    p += k;
    *p = 1;
    while (a[1]) { // expect: not proved
    }
}
void takes_address(void) {
    char a[4] = {0}, *p = a + 2;
    size_t k = -1;
    char *q = &p[k];
    while (q < p) { // expect: not proved
    }
}
void skips(const char *p, const char *end, size_t (*length)(const char *)) {
    while (p < end) { // expect: not proved
        size_t n = length(p);
        p += n ? n : 1;
    }
}
void skips_within(const char *p, const char *end, unsigned char n) {
    while (p < end) // expect: proved
        p += (size_t)n + 1;
}
void walks(const char *p, size_t n) {
    for (const char *end = p + n; p < end; p++) { // expect: proved
    }
}
void meets(const char *p, size_t n) {
    for (const char *end = p + n; p != end; p++) { // expect: proved
    }
}
