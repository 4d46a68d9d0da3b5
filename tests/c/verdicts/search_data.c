/* Hangs that need particular contents of memory, and their near twins that end. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

size_t empty_record(const uint8_t *p, size_t n) {
    size_t o;
    for (o = 0; o < n; o += p[o]) { // expect: refuted (plain), "p[0]"
    }
    return o;
}

int two_pointers(const uint8_t *at, const uint8_t *end) {
    int sum = 0;
    while (at < end) { // expect: refuted (plain)
        sum ^= *at;
        if (*at != 0x7e)
            at++;
    }
    return sum;
}

struct table {
    uint8_t first;
    uint8_t next[16];
};

int chain_of_two(const struct table *t) {
    int count = 0;
    for (uint8_t i = t->first; i < 16; i = t->next[i]) // expect: refuted (plain), "t->next["
        if (t->next[i] == i)
            return -1;
        else
            count ^= 1;
    return count;
}

int bisect(const int *a, int n, int key) {
    int lo = 0, hi = n;
    while (lo < hi) { // expect: refuted (plain)
        int mid = lo + (hi - lo) / 2;
        if (a[mid] == key)
            return mid;
        if (a[mid] < key)
            lo = mid;
        else
            hi = mid;
    }
    return -1;
}

void wrapped_offset(const uint8_t *bytes, uint32_t size) {
    for (uint32_t at = 0; at < size && size - at >= 4;) { // expect: refuted (plain)
        uint32_t body;
        memcpy(&body, bytes + at, sizeof body);
        at += 4 + body;
    }
}

int narrow_index(const char *bytes, const uint16_t *size) {
    for (uint8_t i = 0; i < *size; i++) // expect: refuted (plain)
        if (bytes[i])
            return 0;
    return 1;
}

void long_word(const char *text) {
    while (*text) { // expect: refuted (plain)
        size_t n = strcspn(text, " ");
        if (n < 40)
            text += n + !!text[n];
    }
}

int behind_a_header(const uint8_t *frame, unsigned size) {
    if (size < 12 || memcmp(frame, "TLV1", 4) != 0 || (frame[4] ^ frame[5]) != 0x5a)
        return -1;
    if ((frame[6] << 8 | frame[7]) != (int)size - 8)
        return -2;
    unsigned at = 8;
    while (at + 2 <= size) // expect: refuted (plain), "frame[3]"
        at += frame[at] == 0xff ? frame[at + 1] : 2;
    return 0;
}

/* No data is endless, so neither of these is a counterexample. */
struct node {
    struct node *next;
    int weight;
};

int weigh(const struct node *list) {
    int odd = 0;
    for (; list; list = list->next->next) // expect: not refuted
        odd ^= list->weight & 1;
    return odd;
}

const char *skip(const char *text) {
    while (*text == ' ' || (*text & 0xc0) == 0x80) // expect: not refuted
        text++;
    return text;
}

float sweep(float from, float step) {
    if (!(step > 0))
        return 0;
    float x = from;
    while (x < 100) // expect: refuted (plain)
        x += step;
    return x;
}

int resolve(const uint8_t *alias, uint8_t name) { // expect: refuted (plain)
    return alias[name] & 0x80 ? resolve(alias, alias[name] & 0x7f) : name;
}
