/* Wide and multibyte characters. Only the most common functions have exact definitions. */
#include "c/library/models.h"

static size_t wide_length(const wchar_t *text, size_t limit) {
    size_t length = 0;
    while (length < limit && text[length])
        length++;
    return length;
}

size_t wcslen(const wchar_t *text) {
    return wide_length(text, NO_LIMIT);
}

size_t SUMMARY(wcslen)(const wchar_t *text) {
    return __dwindle_some_size(0, LONGEST_STRING);
}

size_t wcsnlen(const wchar_t *text, size_t limit) {
    return wide_length(text, limit);
}

size_t SUMMARY(wcsnlen)(const wchar_t *text, size_t limit) {
    return __dwindle_some_size(0, LESSER(limit, LONGEST_STRING));
}

#define WIDE_COMPARER(name, limit, is_terminated, ...)                                             \
    int name(const wchar_t *left, const wchar_t *right, ##__VA_ARGS__) {                           \
        for (size_t i = 0; i < (limit); i++) {                                                     \
            if (left[i] != right[i])                                                               \
                return some_with_sign(left[i] < right[i] ? -1 : 1);                                \
            if ((is_terminated) && !left[i])                                                       \
                break;                                                                             \
        }                                                                                          \
        return 0;                                                                                  \
    }                                                                                              \
    int SUMMARY(name)(const wchar_t *left, const wchar_t *right, ##__VA_ARGS__) {                  \
        return __dwindle_any_int(0);                                                               \
    }

WIDE_COMPARER(wcscmp, NO_LIMIT, 1)
WIDE_COMPARER(wcsncmp, count, 1, size_t count)
WIDE_COMPARER(wmemcmp, count, 0, size_t count)

wchar_t *wcscpy(wchar_t *target, const wchar_t *source) {
    __dwindle_copy(target, source, (wide_length(source, NO_LIMIT) + 1) * sizeof *target);
    return target;
}

wchar_t *SUMMARY(wcscpy)(wchar_t *target, const wchar_t *source) {
    __dwindle_scramble(target, WHOLE_OBJECT);
    return target;
}

#define WIDE_WRITER(name, size, ...)                                                               \
    wchar_t *name(wchar_t *target, __VA_ARGS__) {                                                  \
        __dwindle_scramble(target, size);                                                          \
        return target;                                                                             \
    }
#define COUNTED_WIDE_WRITER(name, source)                                                          \
    WIDE_WRITER(name, count * sizeof *target, source, size_t count)

WIDE_WRITER(wcscat, WHOLE_OBJECT, const wchar_t *source)
WIDE_WRITER(wcsncat, WHOLE_OBJECT, const wchar_t *source, size_t limit)
COUNTED_WIDE_WRITER(wcsncpy, const wchar_t *source)
COUNTED_WIDE_WRITER(wmemcpy, const wchar_t *source)
COUNTED_WIDE_WRITER(wmemmove, const wchar_t *source)
COUNTED_WIDE_WRITER(wmemset, wchar_t c)

#define WIDE_FINDER(name, ...)                                                                     \
    wchar_t *name(const wchar_t *text, __VA_ARGS__) {                                              \
        ssize_t offset = __dwindle_some_count(-1, LONGEST_STRING);                                 \
        return offset >= 0 ? (wchar_t *)text + offset : NULL;                                      \
    }

WIDE_FINDER(wcschr, wchar_t c)
WIDE_FINDER(wcsrchr, wchar_t c)
WIDE_FINDER(wcsstr, const wchar_t *part)
WIDE_FINDER(wmemchr, wchar_t c, size_t count)

#define WIDE_SPANNER(name)                                                                         \
    size_t name(const wchar_t *text, const wchar_t *set) {                                         \
        return __dwindle_some_size(0, LONGEST_STRING);                                             \
    }

WIDE_SPANNER(wcsspn)
WIDE_SPANNER(wcscspn)

#define WIDE_NUMBER_READER(name, Type, kind)                                                       \
    Type name(const wchar_t *text, wchar_t **end, int base) {                                      \
        SPOIL_ERRNO();                                                                             \
        size_t length = __dwindle_some_size(0, LONGEST_STRING);                                    \
        if (!IS_BASE(base) && __dwindle_some_int(0, 1))                                            \
            end = NULL;                                                                            \
        if (end)                                                                                   \
            *end = (wchar_t *)text + length;                                                       \
        return __dwindle_any_##kind(0);                                                            \
    }

WIDE_NUMBER_READER(wcstol, long, long)
WIDE_NUMBER_READER(wcstoul, unsigned long, unsigned_long)

int swprintf(wchar_t *buffer, size_t count, const wchar_t *format, ...) {
    SPOIL_ERRNO();
    __dwindle_scramble(buffer, count * sizeof *buffer);
    __dwindle_scramble_arguments();
    return __dwindle_any_int(0);
}

#define WIDE_CLASS(name)                                                                           \
    int name(wint_t c) {                                                                           \
        return __dwindle_any_int(0, c);                                                            \
    }

WIDE_CLASS(iswalnum)
WIDE_CLASS(iswalpha)
WIDE_CLASS(iswblank)
WIDE_CLASS(iswcntrl)
WIDE_CLASS(iswdigit)
WIDE_CLASS(iswgraph)
WIDE_CLASS(iswlower)
WIDE_CLASS(iswprint)
WIDE_CLASS(iswpunct)
WIDE_CLASS(iswspace)
WIDE_CLASS(iswupper)
WIDE_CLASS(iswxdigit)
WIDE_CLASS(wctob)

#define WIDE_MAPPING(name, ...)                                                                    \
    wint_t name(__VA_ARGS__) {                                                                     \
        return __dwindle_any_wint(0, c);                                                           \
    }

WIDE_MAPPING(towlower, wint_t c)
WIDE_MAPPING(towupper, wint_t c)
WIDE_MAPPING(towlower_l, wint_t c, void *locale)
WIDE_MAPPING(towupper_l, wint_t c, void *locale)
WIDE_MAPPING(btowc, int c)

int mblen(const char *text, size_t limit) {
    SPOIL_ERRNO();
    return __dwindle_some_int(-1, INT_MAX);
}

int mbtowc(wchar_t *target, const char *text, size_t limit) {
    __dwindle_scramble(target, sizeof *target);
    return mblen(text, limit);
}

int wctomb(char *target, wchar_t c) {
    SPOIL_ERRNO();
    __dwindle_scramble(target, WHOLE_OBJECT);
    return __dwindle_some_int(-1, INT_MAX);
}

size_t mbstowcs(wchar_t *target, const char *text, size_t count) {
    SPOIL_ERRNO();
    __dwindle_scramble(target, count * sizeof *target);
    return __dwindle_some_size(0, NO_LIMIT);
}

size_t wcstombs(char *target, const wchar_t *text, size_t size) {
    SPOIL_ERRNO();
    __dwindle_scramble(target, size);
    return __dwindle_some_size(0, NO_LIMIT);
}

size_t mbrlen(const char *text, size_t limit, void *state) {
    SPOIL_ERRNO();
    __dwindle_scramble(state, WHOLE_OBJECT);
    return __dwindle_some_size(0, NO_LIMIT);
}

size_t mbrtowc(wchar_t *target, const char *text, size_t limit, void *state) {
    __dwindle_scramble(target, sizeof *target);
    return mbrlen(text, limit, state);
}

size_t wcrtomb(char *target, wchar_t c, void *state) {
    SPOIL_ERRNO();
    __dwindle_scramble(target, WHOLE_OBJECT);
    __dwindle_scramble(state, WHOLE_OBJECT);
    return __dwindle_some_size(0, NO_LIMIT);
}
