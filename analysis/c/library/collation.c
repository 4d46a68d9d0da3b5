/* The comparisons that depend on the locale. */
#include "c/library/models.h"

static int collate(const char *left, const char *right, size_t limit, int ignores_case) {
    NEED_C_LOCALE();
    for (size_t i = 0; i < limit; i++) {
        int a = (unsigned char)left[i], b = (unsigned char)right[i];
        if (ignores_case) {
            a = TO_LOWER(a);
            b = TO_LOWER(b);
        }
        if (a != b || !a)
            return a - b;
    }
    return 0;
}

int strcasecmp(const char *left, const char *right) {
    return some_with_sign(collate(left, right, NO_LIMIT, 1));
}

int SUMMARY(strcasecmp)(const char *left, const char *right) {
    return __dwindle_any_int(0);
}

int strncasecmp(const char *left, const char *right, size_t limit) {
    return some_with_sign(collate(left, right, limit, 1));
}

int SUMMARY(strncasecmp)(const char *left, const char *right, size_t limit) {
    return __dwindle_any_int(0, limit);
}

char *strcasestr(const char *text, const char *part) {
    size_t length = text_length(part, NO_LIMIT);
    for (; collate(text, part, length, 1); text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

char *SUMMARY(strcasestr)(const char *text, const char *part) {
    ssize_t offset = __dwindle_some_count(-1, LONGEST_STRING, *text);
    return offset >= 0 ? (char *)text + offset : NULL;
}

int strcoll(const char *left, const char *right) {
    return some_with_sign(collate(left, right, NO_LIMIT, 0));
}

int SUMMARY(strcoll)(const char *left, const char *right) {
    SPOIL_ERRNO();
    return __dwindle_any_int(0);
}

size_t strxfrm(char *target, const char *source, size_t size) {
    NEED_C_LOCALE();
    size_t length = text_length(source, NO_LIMIT);
    if (length < size)
        __dwindle_copy(target, source, length + 1);
    else
        __dwindle_scramble(target, size);
    return length;
}

size_t SUMMARY(strxfrm)(char *target, const char *source, size_t size) {
    SPOIL_ERRNO();
    __dwindle_scramble(target, size);
    return __dwindle_some_size(0, NO_LIMIT);
}
