/* The search makes up only memory that could exist. */
#include <stdint.h>

struct block {
    struct block *next;
};

void ordered_by_address(const struct block *at, const struct block *block) {
    while (at->next < block) // expect: not refuted
        at = at->next;
}

struct tagged {
    uintptr_t parent_and_colour;
};

void to_root(const struct tagged *node) {
    while (node) // expect: not refuted
        node = (const struct tagged *)(node->parent_and_colour & ~(uintptr_t)3);
}

void to_high_root(const struct tagged *node) {
    while (node->parent_and_colour > 0x100000) // expect: not refuted
        node = (const struct tagged *)(node->parent_and_colour & ~(uintptr_t)3);
}

struct reader {
    const uint8_t *at;
    uint8_t bytes[16];
};

void cursor_beside_buffer(struct reader *reader) {
    while (reader->at >= reader->bytes && reader->at < reader->bytes + 16) // expect: refuted (plain)
        reader->at += *reader->at;
}

struct view {
    const uint8_t *bytes;
};

void poll(void);
void fill(struct view *view);

static void walk_wild(const uint8_t *p, unsigned n) {
    for (unsigned i = 0; i < n; i += p[i]) { // expect: not refuted (unless callers)
    }
}

void uninitialised(unsigned n) {
    struct view view;
    poll();
    walk_wild(view.bytes, n);
}

static void walk_filled(const uint8_t *p, unsigned n) {
    for (unsigned i = 0; i < n; i += p[i]) { // expect: refuted (plain)
    }
}

void filled(unsigned n) {
    struct view view;
    fill(&view);
    walk_filled(view.bytes, n);
}
