/* Sorting and searching with a comparison. C leaves open which pairs are compared, so the
 * machine gives up on a comparison that has effects, and C requires it to be a consistent order.
 * The definitions give up where the choice between equal items would show. */
#include "c/library/models.h"

typedef int (*Comparison)(const void *, const void *);

static int sort_are_identical(const char *a, const char *b, size_t size) {
    while (size && a[size - 1] == b[size - 1])
        size--;
    return !size;
}

/* Where item number `count` belongs among the sorted ones before it. */
static size_t sort_place(const char *items, size_t count, size_t size, Comparison compare) {
    const char *item = items + count * size;
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = compare(item, items + middle * size);
        if (!order && !sort_are_identical(item, items + middle * size, size))
            __dwindle_give_up();
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

void qsort(void *base, size_t count, size_t size, Comparison compare) {
    char *items = base, *held = __dwindle_allocate(size, 0);
    for (size_t i = 1; i < count; i++) {
        size_t place = sort_place(items, i, size, compare);
        __dwindle_copy(held, items + i * size, size);
        __dwindle_move(items + (place + 1) * size, items + place * size, (i - place) * size);
        __dwindle_copy(items + place * size, held, size);
    }
    __dwindle_release(held);
}

void SUMMARY(qsort)(void *base, size_t count, size_t size, Comparison compare) {
    __dwindle_unseen(0, base, compare);
    __dwindle_scramble(base, count * size);
    SPOIL_ERRNO();
}

void *bsearch(const void *key, const void *base, size_t count, size_t size, Comparison compare) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const char *item = (const char *)base + middle * size;
        int order = compare(key, item);
        if (order < 0) {
            high = middle;
        } else if (order > 0) {
            low = middle + 1;
        } else {
            if ((middle > low && !compare(key, item - size)) ||
                (middle + 1 < high && !compare(key, item + size)))
                __dwindle_give_up();
            return (void *)item;
        }
    }
    return NULL;
}

void *SUMMARY(bsearch)(const void *key, const void *base, size_t count, size_t size,
                       Comparison compare) {
    __dwindle_unseen(0, key, base, compare);
    ssize_t offset = __dwindle_some_count(-1, SSIZE_MAX);
    return offset >= 0 ? (char *)base + offset : NULL;
}

/* The order of the search is left open too, which shows if two items match. */
IF_DECLARED void *lfind(const void *key, const void *base, size_t *count, size_t size,
                        Comparison compare) {
    const char *found = NULL;
    for (size_t i = 0; i < *count; i++) {
        if (compare(key, (const char *)base + i * size))
            continue;
        if (found)
            __dwindle_give_up();
        found = (const char *)base + i * size;
    }
    return (void *)found;
}

void *SUMMARY(lfind)(const void *key, const void *base, size_t *count, size_t size,
                     Comparison compare) {
    __dwindle_unseen(0, key, base, compare);
    ssize_t offset = __dwindle_some_count(-1, SSIZE_MAX);
    return offset >= 0 ? (char *)base + offset : NULL;
}

IF_DECLARED void *lsearch(const void *key, void *base, size_t *count, size_t size,
                          Comparison compare) {
    void *found = lfind(key, base, count, size, compare);
    if (found)
        return found;
    char *added = (char *)base + *count * size;
    __dwindle_move(added, key, size);
    ++*count;
    return added;
}

void *SUMMARY(lsearch)(const void *key, void *base, size_t *count, size_t size,
                       Comparison compare) {
    __dwindle_unseen(0, key, base, compare);
    __dwindle_scramble(base, WHOLE_OBJECT);
    __dwindle_scramble(count, sizeof *count);
    return (char *)base + __dwindle_some_size(0, SSIZE_MAX);
}
