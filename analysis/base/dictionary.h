/* A hash table from strings of bytes to pointers. All zeroes is the empty table. */
#ifndef DWINDLE_BASE_DICTIONARY_H
#define DWINDLE_BASE_DICTIONARY_H

#include "base/map.h"

typedef struct {
    Map entries;
} Dictionary;

/* The value stored under the key, or NULL. */
void *dictionary_get(const Dictionary *self, const char *key, size_t length);
/* Borrows `key`. A NULL value removes the key. */
void dictionary_put(Arena *arena, Dictionary *self, const char *key, size_t length, void *value);

#endif
