/* The functions of string.h that work on bytes. */
#include "c/library/models.h"

/* Overlap is undefined for all but memmove, and is not looked for. */
#define MEMORY_COPIER(name, result)                                                                \
    void *name(void *target, const void *source, size_t size) {                                    \
        __dwindle_copy(target, source, size);                                                      \
        return result;                                                                             \
    }                                                                                              \
    void *SUMMARY(name)(void *target, const void *source, size_t size) {                           \
        __dwindle_scramble(target, size);                                                          \
        return result;                                                                             \
    }

MEMORY_COPIER(memcpy, target)
MEMORY_COPIER(memmove, target)
MEMORY_COPIER(mempcpy, (char *)target + size)

void bcopy(const void *source, void *target, size_t size) {
    __dwindle_copy(target, source, size);
}

void SUMMARY(bcopy)(const void *source, void *target, size_t size) {
    __dwindle_scramble(target, size);
}

void *memset(void *target, int byte, size_t size) {
    __dwindle_fill(target, (unsigned char)byte, size);
    return target;
}

void *SUMMARY(memset)(void *target, int byte, size_t size) {
    __dwindle_scramble(target, size);
    return target;
}

#define MEMORY_CLEARER(name)                                                                       \
    void name(void *target, size_t size) {                                                         \
        __dwindle_fill(target, 0, size);                                                           \
    }                                                                                              \
    void SUMMARY(name)(void *target, size_t size) {                                                \
        __dwindle_scramble(target, size);                                                          \
    }

MEMORY_CLEARER(bzero)
MEMORY_CLEARER(explicit_bzero)

void *memccpy(void *target, const void *source, int last, size_t size) {
    unsigned char *to = target;
    const unsigned char *from = source;
    for (size_t i = 0; i < size; i++)
        if ((to[i] = from[i]) == (unsigned char)last)
            return to + i + 1;
    return NULL;
}

void *SUMMARY(memccpy)(void *target, const void *source, int last, size_t size) {
    __dwindle_scramble(target, size);
    size_t copied = __dwindle_some_size(0, size);
    return copied ? (char *)target + copied : NULL;
}

/* C specifies only the sign, but a run cannot go on with a value that is known only by its sign.
 * So this gives the difference of the bytes, as most libraries do. */
#define MEMORY_COMPARER(name)                                                                      \
    int name(const void *left, const void *right, size_t size) {                                   \
        const unsigned char *a = left, *b = right;                                                 \
        for (size_t i = 0; i < size; i++)                                                          \
            if (a[i] != b[i])                                                                      \
                return a[i] - b[i];                                                                \
        return 0;                                                                                  \
    }                                                                                              \
    int SUMMARY(name)(const void *left, const void *right, size_t size) {                          \
        return __dwindle_any_int(0, size);                                                         \
    }

MEMORY_COMPARER(memcmp)
MEMORY_COMPARER(bcmp)
