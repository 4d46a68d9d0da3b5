#include "base/array.h"

#include <limits.h>
#include <string.h>

void *array_reserve(Arena *arena, void *items, int count, int extra, int *capacity, size_t size) {
    if (extra <= *capacity - count)
        return items;
    if (extra > INT_MAX / 2 - count)
        exit_out_of_memory();
    *capacity = count + extra < 4 ? 4 : 2 * count + extra;
    void *moved = arena_alloc(arena, (size_t)*capacity, size);
    return count ? memcpy(moved, items, (size_t)count * size) : moved;
}

int ints_find(Ints self, int value) {
    for (int i = 0; i < self.count; i++)
        if (self.items[i] == value)
            return i;
    return -1;
}

int strings_find(Strings self, const char *value) {
    for (int i = 0; i < self.count; i++)
        if (strcmp(self.items[i], value) == 0)
            return i;
    return -1;
}
