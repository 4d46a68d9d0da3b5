/* Measuring, comparing and copying strings. */
#include "c/library/models.h"

size_t strlen(const char *text) {
    const char *end = text;
    while (*end)
        end++;
    return (size_t)(end - text);
}

size_t SUMMARY(strlen)(const char *text) {
    return __string_length(text);
}

size_t strnlen(const char *text, size_t limit) {
    return text_length(text, limit);
}

size_t SUMMARY(strnlen)(const char *text, size_t limit) {
    return __dwindle_some_size(0, LESSER(limit, LONGEST_STRING));
}

static int string_compare(const char *left, const char *right, size_t limit) {
    for (size_t i = 0; i < limit; i++) {
        int a = (unsigned char)left[i], b = (unsigned char)right[i];
        if (a != b || !a)
            return some_with_sign(a - b);
    }
    return 0;
}

int strcmp(const char *left, const char *right) {
    return string_compare(left, right, NO_LIMIT);
}

int SUMMARY(strcmp)(const char *left, const char *right) {
    return __dwindle_any_int(0);
}

int strncmp(const char *left, const char *right, size_t limit) {
    return string_compare(left, right, limit);
}

/* A string that matches the start of a literal has that many characters. */
int SUMMARY(strncmp)(const char *left, const char *right, size_t limit) {
    size_t length = __string_literal_length(right);
    int result = __dwindle_any_int(0, limit);
    if (!length || !limit)
        return result;
    size_t span = __string_span(left);
    return result || span >= LESSER(length, limit) ? result : 1;
}

/* Returns the place of the terminator that it writes. */
static char *string_put(char *target, const char *source, size_t limit) {
    size_t length = text_length(source, limit);
    __dwindle_copy(target, source, length);
    target[length] = 0;
    return target + length;
}

char *strcpy(char *target, const char *source) {
    string_put(target, source, NO_LIMIT);
    return target;
}

char *SUMMARY(strcpy)(char *target, const char *source) {
    __string_terminate(target, WHOLE_OBJECT, 1);
    return target;
}

char *stpcpy(char *target, const char *source) {
    return string_put(target, source, NO_LIMIT);
}

char *SUMMARY(stpcpy)(char *target, const char *source) {
    __string_terminate(target, WHOLE_OBJECT, 1);
    return target + __dwindle_some_size(0, LONGEST_STRING);
}

static char *string_put_padded(char *target, const char *source, size_t size) {
    size_t length = text_length(source, size);
    __dwindle_copy(target, source, length);
    __dwindle_fill(target + length, 0, size - length);
    return target + length;
}

char *strncpy(char *target, const char *source, size_t size) {
    string_put_padded(target, source, size);
    return target;
}

char *SUMMARY(strncpy)(char *target, const char *source, size_t size) {
    __dwindle_scramble(target, size);
    return target;
}

char *stpncpy(char *target, const char *source, size_t size) {
    return string_put_padded(target, source, size);
}

char *SUMMARY(stpncpy)(char *target, const char *source, size_t size) {
    __dwindle_scramble(target, size);
    return target + __dwindle_some_size(0, size);
}

char *strcat(char *target, const char *source) {
    string_put(target + text_length(target, NO_LIMIT), source, NO_LIMIT);
    return target;
}

char *SUMMARY(strcat)(char *target, const char *source) {
    __string_terminate(target, WHOLE_OBJECT, 1);
    return target;
}

char *strncat(char *target, const char *source, size_t limit) {
    string_put(target + text_length(target, NO_LIMIT), source, limit);
    return target;
}

char *SUMMARY(strncat)(char *target, const char *source, size_t limit) {
    __string_terminate(target, WHOLE_OBJECT, 1);
    return target;
}

size_t strlcpy(char *target, const char *source, size_t size) {
    if (size)
        string_put(target, source, size - 1);
    return text_length(source, NO_LIMIT);
}

size_t SUMMARY(strlcpy)(char *target, const char *source, size_t size) {
    __dwindle_scramble(target, size);
    return __dwindle_some_size(0, LONGEST_STRING);
}

size_t strlcat(char *target, const char *source, size_t size) {
    size_t used = text_length(target, size);
    if (used < size)
        string_put(target + used, source, size - used - 1);
    return used + text_length(source, NO_LIMIT);
}

size_t SUMMARY(strlcat)(char *target, const char *source, size_t size) {
    __dwindle_scramble(target, size);
    return __dwindle_some_size(0, NO_LIMIT);
}
