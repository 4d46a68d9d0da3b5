/* Formatting into a new string. */
#include "c/library/models.h"

static int asprintf_run(char **result, const char *format, va_list arguments) {
    size_t size = (size_t)__model_format(NULL, 0, format, arguments) + 1;
    char *text = malloc(size);
    if (!text) {
        __dwindle_scramble(result, sizeof *result);
        return -1;
    }
    *result = text;
    return __model_format(text, size, format, arguments);
}

#define ASPRINTF_SUMMARY(takes_list)                                                               \
    SPOIL_ERRNO();                                                                                 \
    __dwindle_scramble(result, sizeof *result);                                                    \
    __dwindle_scramble_counts(format);                                                             \
    return __dwindle_some_int(-1, INT_MAX)

#define ASPRINTF_PAIR(name, twin, ...)                                                             \
    FORMATTED_PAIR(name, twin, asprintf_run(result, format, arguments), ASPRINTF_SUMMARY,          \
                   char **result, ##__VA_ARGS__, const char *format)

ASPRINTF_PAIR(asprintf, vasprintf)
ASPRINTF_PAIR(__asprintf_chk, __vasprintf_chk, int level)
