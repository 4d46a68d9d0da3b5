/* The common allocation functions. */
#include "c/library/models.h"

/* No 64-bit machine gives a process more than 56 bits of addresses. Above 64 GiB, neither success
 * nor failure can be counted on. */
#if __SIZEOF_SIZE_T__ == 8
#define HEAP_LARGEST ((size_t)1 << 56)
#define HEAP_LARGEST_LIKELY ((size_t)1 << 36)
#else
#define HEAP_LARGEST ((size_t)SSIZE_MAX)
#define HEAP_LARGEST_LIKELY HEAP_LARGEST
#endif

#define HEAP_RETURN_BLOCK(size, is_zeroed)                                                         \
    SPOIL_ERRNO();                                                                                 \
    void *block = __dwindle_allocate(size, is_zeroed);                                             \
    int succeeds = __dwindle_succeeds();                                                           \
    return succeeds ? block : NULL

static void *heap_refuse(size_t size) {
    if (size > HEAP_LARGEST) {
        SET_ERRNO(ENOMEM);
        return NULL;
    }
    SPOIL_ERRNO();
    return __dwindle_any_pointer(0);
}

void *malloc(size_t size) {
    if (size > HEAP_LARGEST_LIKELY)
        return heap_refuse(size);
    HEAP_RETURN_BLOCK(size, 0);
}

void *SUMMARY(malloc)(size_t size) {
    HEAP_RETURN_BLOCK(size, 0);
}

void *calloc(size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total))
        return heap_refuse(NO_LIMIT);
    if (total > HEAP_LARGEST_LIKELY)
        return heap_refuse(total);
    HEAP_RETURN_BLOCK(total, 1);
}

void *SUMMARY(calloc)(size_t count, size_t size) {
    HEAP_RETURN_BLOCK(count * size, 1);
}

void free(void *block) {
    __dwindle_release(block);
}

/* The block always moves, since C makes every pointer to the old one indeterminate. */
void *realloc(void *block, size_t size) {
    if (size > HEAP_LARGEST_LIKELY)
        return heap_refuse(size);
    SPOIL_ERRNO();
    if (block && !size) {
        __dwindle_release(block);
        return __dwindle_any_pointer(0);
    }
    if (!__dwindle_succeeds())
        return NULL;
    void *moved = __dwindle_allocate(size, 0);
    if (block) {
        size_t old_size = __dwindle_size(block);
        __dwindle_copy(moved, block, LESSER(size, old_size));
        __dwindle_release(block);
    }
    return moved;
}

void *SUMMARY(realloc)(void *block, size_t size) {
    SPOIL_ERRNO();
    void *moved = __dwindle_allocate(size, 0);
    __dwindle_scramble(moved, size);
    int succeeds = __dwindle_succeeds();
    __dwindle_release(succeeds ? block : NULL);
    return succeeds ? moved : NULL;
}
