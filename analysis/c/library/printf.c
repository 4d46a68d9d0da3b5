/* Formatting into streams and files. The text is lost, so it is only made where it has a count to
 * store, or goes to the memory stream that is followed. */
#include "c/library/models.h"

static int printf_stores_count(const char *format) {
    while (*format) {
        if (*format++ != '%')
            continue;
        while (*format && *format != '%' && (!IS_ALPHA(*format) || text_has("hljztqLZI", *format)))
            format++;
        if (*format == 'n')
            return 1;
        format += *format == '%';
    }
    return 0;
}

static int printf_to_file(const char *format, va_list arguments) {
    if (printf_stores_count(format))
        __model_format(NULL, 0, format, arguments);
    SPOIL_ERRNO();
    return __dwindle_any_int(0);
}

#ifdef FOLLOWS_STREAM
static int printf_to_stream(FILE *stream, const char *format, va_list arguments) {
    if (!__model_is_followed(stream)) {
        USE_STREAM(stream);
        return printf_to_file(format, arguments);
    }
    char text[128];
    int length = __model_format(text, sizeof text, format, arguments);
    if (length >= (int)sizeof text)
        __dwindle_give_up();
    __model_append(text, length);
    return length;
}
#define PRINTF_RESULT(stream) printf_to_stream(stream, format, arguments)
#else
#define PRINTF_RESULT(stream) (USE_STREAM(stream), printf_to_file(format, arguments))
#endif

#define PRINTF_RETURN_ANY(effects)                                                                 \
    effects;                                                                                       \
    __dwindle_scramble_counts(format);                                                             \
    return __dwindle_any_int(0)

#define PRINTF_SUMMARY(takes_list) PRINTF_RETURN_ANY(USE_STREAM(stdout))
#define FPRINTF_SUMMARY(takes_list) PRINTF_RETURN_ANY(USE_STREAM(stream))
#define DPRINTF_SUMMARY(takes_list) PRINTF_RETURN_ANY(SPOIL_ERRNO())

#define PRINTF_PAIR(name, twin, ...)                                                               \
    FORMATTED_PAIR(name, twin, PRINTF_RESULT(stdout), PRINTF_SUMMARY, __VA_ARGS__)
#define FPRINTF_PAIR(name, twin, ...)                                                              \
    FORMATTED_PAIR(name, twin, PRINTF_RESULT(stream), FPRINTF_SUMMARY, FILE *stream, __VA_ARGS__)
#define DPRINTF_PAIR(name, twin, ...)                                                              \
    FORMATTED_PAIR(name, twin, printf_to_file(format, arguments), DPRINTF_SUMMARY, int descriptor, \
                   __VA_ARGS__)

PRINTF_PAIR(printf, vprintf, const char *format)
PRINTF_PAIR(__printf_chk, __vprintf_chk, int level, const char *format)
FPRINTF_PAIR(fprintf, vfprintf, const char *format)
FPRINTF_PAIR(__fprintf_chk, __vfprintf_chk, int level, const char *format)
DPRINTF_PAIR(dprintf, vdprintf, const char *format)
DPRINTF_PAIR(__dprintf_chk, __vdprintf_chk, int level, const char *format)
