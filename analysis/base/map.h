/* Hashing, and a hash table from 64-bit keys to pointers. All zeroes is the empty table.
 * There is no iteration, so that no output can depend on addresses. */
#ifndef DWINDLE_BASE_MAP_H
#define DWINDLE_BASE_MAP_H

#include "base/arena.h"

#include <stdint.h>

typedef struct {
    struct MapSlot *slots;
    size_t count;
    size_t capacity;
} Map;

/* The value stored under `key`, or NULL. */
void *map_get(const Map *self, uint64_t key);
/* `value` must not be NULL. */
void map_put(Arena *arena, Map *self, uint64_t key, const void *value);

static inline uint64_t map_key(const void *pointer) {
    return (uint64_t)(uintptr_t)pointer;
}

/* Fast, not collision-proof: equal hashes still need a comparison. */
static inline uint64_t hash_combine(uint64_t hash, uint64_t value) {
    hash = (hash ^ value ^ (hash << 7)) * 0x9e3779b97f4a7c15U + 0x632be59bd9b4e019U;
    return hash ^ (hash >> 29);
}
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length);

#endif
