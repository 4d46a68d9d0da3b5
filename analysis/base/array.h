/* One typed growable array, kept in an arena. All zeroes is the empty array.
 * Copying the struct shares the items: push to at most one of the copies. */
#ifndef DWINDLE_BASE_ARRAY_H
#define DWINDLE_BASE_ARRAY_H

#include "base/arena.h"

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items;                                                                               \
        int count;                                                                                 \
        int capacity;                                                                              \
    }

typedef ARRAY(int) Ints;
typedef ARRAY(const char *) Strings;

/* Returns `items`, moved if needed so that `count + extra` of them fit. */
void *array_reserve(Arena *arena, void *items, int count, int extra, int *capacity, size_t size);

/* `array` is a pointer, and is evaluated more than once. The value may read the array. */
#define ARRAY_PUSH(arena, array, ...)                                                              \
    do {                                                                                           \
        __typeof__(*(array)->items) pushed_ = (__VA_ARGS__);                                       \
        if ((array)->count >= (array)->capacity)                                                   \
            (array)->items = array_reserve((arena), (array)->items, (array)->count, 1,             \
                                           &(array)->capacity, sizeof pushed_);                    \
        (array)->items[(array)->count++] = pushed_;                                                \
    } while (0)

/* Pushes every item of the array `other`, which is given by value. */
#define ARRAY_EXTEND(arena, array, other)                                                          \
    do {                                                                                           \
        __typeof__(other) source_ = (other);                                                       \
        for (int index_ = 0; index_ < source_.count; index_++)                                     \
            ARRAY_PUSH(arena, array, source_.items[index_]);                                       \
    } while (0)

/* Loops with `item` pointing at each element. The body must not push to the array. */
#define ARRAY_EACH(item, array)                                                                    \
    for (__typeof__(*(array).items) *item = (array).items;                                         \
         item && item < (array).items + (array).count; item++)

/* Gives a copied array items of its own. */
#define ARRAY_UNSHARE(arena, array)                                                                \
    ((array).items =                                                                               \
         arena_copy(arena, (array).items, (size_t)(array).count, sizeof *(array).items),           \
     (array).capacity = (array).count)

#define ARRAY_LAST(array) ((array).items[(array).count - 1])

/* The position of the first `value` in `self`, or -1. */
int ints_find(Ints self, int value);
int strings_find(Strings self, const char *value);

#endif
