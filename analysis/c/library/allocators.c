/* The functions that are built on those of heap.c. */
#include "c/library/models.h"

void *reallocarray(void *block, size_t count, size_t size) {
    size_t total;
    int overflows = __builtin_mul_overflow(count, size, &total);
    return realloc(block, overflows ? NO_LIMIT : total);
}

void *SUMMARY(reallocarray)(void *block, size_t count, size_t size) {
    return realloc(block, count * size);
}

static int is_power_of_two(size_t value) {
    return value && !(value & (value - 1));
}

/* Implementations differ on which other alignments and sizes they accept. */
#define ALIGNED_ALLOCATOR(name)                                                                    \
    void *name(size_t alignment, size_t size) {                                                    \
        if (is_power_of_two(alignment) && size % alignment == 0)                                   \
            return malloc(size);                                                                   \
        SPOIL_ERRNO();                                                                             \
        return __dwindle_any_pointer(0);                                                           \
    }                                                                                              \
    void *SUMMARY(name)(size_t alignment, size_t size) {                                           \
        return malloc(size);                                                                       \
    }

ALIGNED_ALLOCATOR(aligned_alloc)
ALIGNED_ALLOCATOR(memalign)

int posix_memalign(void **result, size_t alignment, size_t size) {
    if (!is_power_of_two(alignment) || alignment < sizeof(void *))
        return EINVAL;
    void *block = malloc(size);
    if (!block)
        return ENOMEM;
    *result = block;
    return 0;
}

int SUMMARY(posix_memalign)(void **result, size_t alignment, size_t size) {
    void *block = malloc(size);
    int failure = __dwindle_some_int(ENOMEM, EINVAL);
    *result = block ? block : *result;
    return block ? 0 : failure;
}

char *strndup(const char *text, size_t limit) {
    size_t length = text_length(text, limit);
    char *copy = malloc(length + 1);
    if (copy) {
        __dwindle_copy(copy, text, length);
        copy[length] = 0;
    }
    return copy;
}

char *SUMMARY(strndup)(const char *text, size_t limit) {
    size_t size = __dwindle_some_size(1, LONGEST_STRING + 1);
    char *copy = malloc(size);
    __string_terminate(copy, WHOLE_OBJECT, copy != NULL);
    return copy;
}

char *strdup(const char *text) {
    return strndup(text, NO_LIMIT);
}

char *__strdup(const char *text) {
    return strndup(text, NO_LIMIT);
}
