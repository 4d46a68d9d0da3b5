/* The functions of string.h that work on bytes. */
#include "c/library/models.h"

#define MEMORY_COPIER(name, transfer, result)                                                      \
    void *name(void *target, const void *source, size_t size) {                                    \
        transfer(target, source, size);                                                            \
        return result;                                                                             \
    }                                                                                              \
    void *SUMMARY(name)(void *target, const void *source, size_t size) {                           \
        __dwindle_scramble(target, size);                                                          \
        return result;                                                                             \
    }

MEMORY_COPIER(memcpy, __dwindle_copy, target)
MEMORY_COPIER(memmove, __dwindle_move, target)
MEMORY_COPIER(mempcpy, __dwindle_copy, (char *)target + size)

void bcopy(const void *source, void *target, size_t size) {
    __dwindle_move(target, source, size);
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

/* The last byte of an odd size is unspecified. */
void swab(const void *source, void *target, ssize_t size) {
    if (size <= 0)
        return;
    if (size % 2)
        __dwindle_give_up();
    __dwindle_copy(target, source, size);
    for (char *pair = target; size; pair += 2, size -= 2) {
        char first = pair[0];
        pair[0] = pair[1];
        pair[1] = first;
    }
}

void SUMMARY(swab)(const void *source, void *target, ssize_t size) {
    __dwindle_scramble(target, size > 0 ? size : 0);
}

int memcmp(const void *left, const void *right, size_t size) {
    const unsigned char *a = left, *b = right;
    for (size_t i = 0; i < size; i++)
        if (a[i] != b[i])
            return some_with_sign(a[i] - b[i]);
    return 0;
}

int SUMMARY(memcmp)(const void *left, const void *right, size_t size) {
    return __dwindle_any_int(0, size);
}

/* Not even the sign of a difference is specified. */
int bcmp(const void *left, const void *right, size_t size) {
    return memcmp(left, right, size) ? __dwindle_any_int(0) : 0;
}

int SUMMARY(bcmp)(const void *left, const void *right, size_t size) {
    return __dwindle_any_int(0, size);
}
