#include "types.h"

void walk(const struct sound *a, const struct zeroed *b, const struct stored *c) {
    for (unsigned at = 0; at < 9; at += a->step) { // expect: proved
    }
    for (unsigned at = 0; at < 9; at += b->step) { // expect: unknown (unless contract)
    }
    for (unsigned at = 0; at < 9; at += c->step) { // expect: unknown (unless contract)
    }
}
