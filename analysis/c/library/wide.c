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

static void wide_put(wchar_t *target, const wchar_t *source, size_t limit) {
    size_t length = wide_length(source, limit);
    __dwindle_copy(target, source, length * sizeof *target);
    target[length] = 0;
}

static void wide_fill(wchar_t *target, wchar_t c, size_t count) {
    for (size_t i = 0; i < count; i++)
        target[i] = c;
}

static void wide_put_padded(wchar_t *target, const wchar_t *source, size_t count) {
    size_t length = wide_length(source, count);
    __dwindle_copy(target, source, length * sizeof *target);
    wide_fill(target + length, 0, count - length);
}

#define WIDE_WRITER(name, effect, size, ...)                                                       \
    wchar_t *name(wchar_t *target, __VA_ARGS__) {                                                  \
        effect;                                                                                    \
        return target;                                                                             \
    }                                                                                              \
    wchar_t *SUMMARY(name)(wchar_t * target, __VA_ARGS__) {                                        \
        __dwindle_scramble(target, size);                                                          \
        return target;                                                                             \
    }
#define WIDE_PUTTER(name, offset, limit, ...)                                                      \
    WIDE_WRITER(name, wide_put(target + (offset), source, limit), WHOLE_OBJECT,                    \
                const wchar_t *source, ##__VA_ARGS__)
#define WIDE_COPIER(name) WIDE_PUTTER(name, 0, NO_LIMIT)
#define WIDE_APPENDER(name) WIDE_PUTTER(name, wide_length(target, NO_LIMIT), NO_LIMIT)
#define WIDE_BOUNDED_APPENDER(name)                                                                \
    WIDE_PUTTER(name, wide_length(target, NO_LIMIT), count, size_t count)
#define COUNTED_WIDE_WRITER(name, write, unit, Source)                                             \
    WIDE_WRITER(name, write(target, source, count *(unit)), count * sizeof *target, Source source, \
                size_t count)
#define WIDE_PADDER(name) COUNTED_WIDE_WRITER(name, wide_put_padded, 1, const wchar_t *)
#define WIDE_FILLER(name) COUNTED_WIDE_WRITER(name, wide_fill, 1, wchar_t)
#define WIDE_MOVER(name) COUNTED_WIDE_WRITER(name, __dwindle_move, sizeof *target, const wchar_t *)
#define WIDE_TRANSFER(name)                                                                        \
    COUNTED_WIDE_WRITER(name, __dwindle_copy, sizeof *target, const wchar_t *)

WIDE_COPIER(wcscpy)
WIDE_APPENDER(wcscat)
WIDE_BOUNDED_APPENDER(wcsncat)
WIDE_PADDER(wcsncpy)
WIDE_TRANSFER(wmemcpy)
WIDE_MOVER(wmemmove)
WIDE_FILLER(wmemset)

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

/* Libraries differ on the characters beyond ASCII, even in the "C" locale. */
static int wide_ascii(long long c) {
    NEED_C_LOCALE();
    if (!IS_BETWEEN(c, 0, 127))
        __dwindle_give_up();
    return (int)c;
}

int mblen(const char *text, size_t limit) {
    SPOIL_ERRNO();
    return __dwindle_some_int(-1, INT_MAX);
}

int mbtowc(wchar_t *target, const char *text, size_t limit) {
    if (!target || !text || !limit)
        __dwindle_give_up();
    *target = wide_ascii(*text);
    return *target != 0;
}

int SUMMARY(mbtowc)(wchar_t *target, const char *text, size_t limit) {
    __dwindle_scramble(target, sizeof *target);
    return mblen(text, limit);
}

int wctomb(char *target, wchar_t c) {
    if (!target)
        __dwindle_give_up();
    *target = (char)wide_ascii(c);
    return 1;
}

int SUMMARY(wctomb)(char *target, wchar_t c) {
    SPOIL_ERRNO();
    __dwindle_scramble(target, WHOLE_OBJECT);
    return __dwindle_some_int(-1, INT_MAX);
}

#define WIDE_CONVERTER(name, Target, Source)                                                       \
    size_t name(Target *target, const Source *text, size_t count) {                                \
        size_t length = 0;                                                                         \
        for (; !target || length < count; length++) {                                              \
            int c = wide_ascii(text[length]);                                                      \
            if (target)                                                                            \
                target[length] = (Target)c;                                                        \
            if (!c)                                                                                \
                break;                                                                             \
        }                                                                                          \
        return length;                                                                             \
    }                                                                                              \
    size_t SUMMARY(name)(Target * target, const Source *text, size_t count) {                      \
        SPOIL_ERRNO();                                                                             \
        __dwindle_scramble(target, count * sizeof *target);                                        \
        return __dwindle_some_size(0, NO_LIMIT);                                                   \
    }
#define WIDE_DECODER(name) WIDE_CONVERTER(name, wchar_t, char)
#define WIDE_ENCODER(name) WIDE_CONVERTER(name, char, wchar_t)

WIDE_DECODER(mbstowcs)
WIDE_ENCODER(wcstombs)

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
