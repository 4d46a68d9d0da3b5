/* Searching in strings and bytes. A summary's result is computed from the first byte, which has to
 * be there. Under `valid-accesses`, that bounds a loop that searches on from each result. */
#include "c/library/models.h"

/* A match of at least `length` characters, before the terminator. */
static char *search_some_match(const char *text, size_t length) {
    ssize_t offset = (ssize_t)__string_span(text) - (ssize_t)length;
    int is_found = __dwindle_some_int(0, offset >= 0);
    return is_found ? (char *)text + offset : NULL;
}

#define SEARCH_RETURN_IN_BYTES(bytes, size, byte)                                                  \
    size_t offset = __dwindle_some_size(0, size, (size) ? *(const char *)(bytes) : 0, byte);       \
    return offset < (size) ? (char *)(bytes) + offset : NULL

static char *search_first(const char *text, int c) {
    for (; *text != (char)c; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

static char *search_last(const char *text, int c) {
    const char *found = NULL;
    do {
        if (*text == (char)c)
            found = text;
    } while (*text++);
    return (char *)found;
}

#define CHARACTER_FINDER(mark, name, search)                                                       \
    mark char *name(const char *text, int c) {                                                     \
        return search(text, c);                                                                    \
    }                                                                                              \
    char *SUMMARY(name)(const char *text, int c) {                                                 \
        return search_some_match(text, (char)c != 0);                                              \
    }

CHARACTER_FINDER(, strchr, search_first)
CHARACTER_FINDER(, strrchr, search_last)
CHARACTER_FINDER(IF_DECLARED, index, search_first)
CHARACTER_FINDER(IF_DECLARED, rindex, search_last)

char *strchrnul(const char *text, int c) {
    while (*text && *text != (char)c)
        text++;
    return (char *)text;
}

char *SUMMARY(strchrnul)(const char *text, int c) {
    return (char *)text + __string_span(text);
}

char *strstr(const char *text, const char *part) {
    for (;; text++) {
        size_t i = 0;
        while (part[i] && text[i] == part[i])
            i++;
        if (!part[i])
            return (char *)text;
        if (!text[i])
            return NULL;
    }
}

char *SUMMARY(strstr)(const char *text, const char *part) {
    return search_some_match(text, __string_least_length(part));
}

static size_t search_span(const char *text, const char *set, int is_inside) {
    size_t length = 0;
    while (text[length] && text_has(set, text[length]) == is_inside)
        length++;
    return length;
}

size_t strspn(const char *text, const char *set) {
    return search_span(text, set, 1);
}

size_t SUMMARY(strspn)(const char *text, const char *set) {
    return __string_stretch(text, set, 1);
}

size_t strcspn(const char *text, const char *set) {
    return search_span(text, set, 0);
}

size_t SUMMARY(strcspn)(const char *text, const char *set) {
    return __string_stretch(text, set, 0);
}

char *strpbrk(const char *text, const char *set) {
    text += search_span(text, set, 0);
    return *text ? (char *)text : NULL;
}

char *SUMMARY(strpbrk)(const char *text, const char *set) {
    return search_some_match(text, 1);
}

void *memchr(const void *bytes, int byte, size_t size) {
    const unsigned char *start = bytes;
    for (size_t i = 0; i < size; i++)
        if (start[i] == (unsigned char)byte)
            return (void *)(start + i);
    return NULL;
}

void *SUMMARY(memchr)(const void *bytes, int byte, size_t size) {
    SEARCH_RETURN_IN_BYTES(bytes, size, byte);
}

void *memrchr(const void *bytes, int byte, size_t size) {
    const unsigned char *start = bytes;
    for (size_t i = size; i > 0; i--)
        if (start[i - 1] == (unsigned char)byte)
            return (void *)(start + i - 1);
    return NULL;
}

void *SUMMARY(memrchr)(const void *bytes, int byte, size_t size) {
    SEARCH_RETURN_IN_BYTES(bytes, size, byte);
}

void *memmem(const void *bytes, size_t size, const void *part, size_t part_size) {
    const char *start = bytes, *wanted = part;
    for (size_t offset = 0; part_size <= size - offset; offset++) {
        size_t i = 0;
        while (i < part_size && start[offset + i] == wanted[i])
            i++;
        if (i == part_size)
            return (void *)(start + offset);
    }
    return NULL;
}

void *SUMMARY(memmem)(const void *bytes, size_t size, const void *part, size_t part_size) {
    ssize_t offset = __dwindle_some_count(-1, size);
    return offset >= 0 ? (char *)bytes + offset : NULL;
}
