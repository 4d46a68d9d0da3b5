#include "base/map.h"

typedef struct MapSlot {
    uint64_t key;
    const void *value;
} MapSlot;

static MapSlot *find_slot(const Map *self, uint64_t key) {
    size_t mask = self->capacity - 1;
    size_t index = hash_combine(0, key) & mask;
    while (self->slots[index].value && self->slots[index].key != key)
        index = (index + 1) & mask;
    return &self->slots[index];
}

void *map_get(const Map *self, uint64_t key) {
    return self->capacity ? (void *)find_slot(self, key)->value : NULL;
}

void map_put(Arena *arena, Map *self, uint64_t key, const void *value) {
    if (2 * self->count >= self->capacity) {
        Map old = *self;
        self->capacity = old.capacity ? 4 * old.capacity : 16;
        self->slots = ARENA_NEW(arena, MapSlot, self->capacity);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.slots[i].value)
                *find_slot(self, old.slots[i].key) = old.slots[i];
    }
    MapSlot *slot = find_slot(self, key);
    self->count += !slot->value;
    *slot = (MapSlot){key, value};
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        hash = hash_combine(hash, ((const unsigned char *)bytes)[i]);
    return hash_combine(hash, length);
}
