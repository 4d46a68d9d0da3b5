/* Searching in strings and bytes. A summary's result is computed from the first byte: its value is
 * of no use, but it has to be there, and that bounds a loop that searches on from each result. */
#include "c/library/models.h"

#define SEARCH_RETURN_IN_STRING(text, ...)                                                         \
    ssize_t offset = __dwindle_some_count(-1, LONGEST_STRING, *(text), ##__VA_ARGS__);             \
    return offset >= 0 ? (char *)(text) + offset : NULL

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
        SEARCH_RETURN_IN_STRING(text, c);                                                          \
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
    return (char *)text + __dwindle_some_size(0, LONGEST_STRING, *text, c);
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
    SEARCH_RETURN_IN_STRING(text);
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
    return __dwindle_some_size(0, LONGEST_STRING);
}

size_t strcspn(const char *text, const char *set) {
    return search_span(text, set, 0);
}

size_t SUMMARY(strcspn)(const char *text, const char *set) {
    return __dwindle_some_size(0, LONGEST_STRING);
}

char *strpbrk(const char *text, const char *set) {
    text += search_span(text, set, 0);
    return *text ? (char *)text : NULL;
}

char *SUMMARY(strpbrk)(const char *text, const char *set) {
    SEARCH_RETURN_IN_STRING(text);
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
