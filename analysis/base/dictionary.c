#include "base/dictionary.h"

#include <string.h>

typedef struct Entry {
    const char *key;
    size_t length;
    void *value;
    struct Entry *next; /* with the same hash */
} Entry;

static Entry *find(Entry *entry, const char *key, size_t length) {
    while (entry && (entry->length != length || memcmp(entry->key, key, length) != 0))
        entry = entry->next;
    return entry;
}

void *dictionary_get(const Dictionary *self, const char *key, size_t length) {
    const Entry *entry = find(map_get(&self->entries, hash_bytes(0, key, length)), key, length);
    return entry ? entry->value : NULL;
}

void dictionary_put(Arena *arena, Dictionary *self, const char *key, size_t length, void *value) {
    uint64_t hash = hash_bytes(0, key, length);
    Entry *first = map_get(&self->entries, hash);
    Entry *entry = find(first, key, length);
    if (!entry) {
        entry = ARENA_NEW(arena, Entry, 1);
        *entry = (Entry){.key = key, .length = length, .next = first};
        map_put(arena, &self->entries, hash, entry);
    }
    entry->value = value;
}
