/* A seeded generator (SplitMix64), so that searches and tests repeat. */
#ifndef DWINDLE_BASE_RANDOM_H
#define DWINDLE_BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *self) {
    uint64_t bits = self->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* A number from `low` to `high`, both included. */
static inline int random_between(Random *self, int low, int high) {
    return (int)(low + (int64_t)(random_next(self) % (uint64_t)((int64_t)high - low + 1)));
}

#endif
