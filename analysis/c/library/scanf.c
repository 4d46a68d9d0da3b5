/* Scanning streams, for formats that hold only integers and white space. The inputs are the number
 * of items and then their values, rather than characters.
 *
 * Each sequence of results really occurs. A lone sign is a mismatch that is consumed, so any
 * result can follow 0, and a letter gives 0 for ever. */
#include "c/library/models.h"

/* A scan looks at one character more than it takes, so the next one is not a free input. */
static enum {
    PEEKED_NOTHING,
    PEEKED_AFTER_NUMBER,
    PEEKED_AFTER_SPACE,
    PEEKED_AFTER_ANYTHING
} scanf_peeked;

int __model_character_after_scan(FILE *stream) {
    int c = __model_next_byte(stream);
    int is_in_doubt = scanf_peeked == PEEKED_AFTER_NUMBER  ? IS_ALNUM(c)
                      : scanf_peeked == PEEKED_AFTER_SPACE ? IS_SPACE(c)
                                                           : scanf_peeked && c != EOF;
    scanf_peeked = PEEKED_NOTHING;
    return is_in_doubt ? __dwindle_some_int(EOF, 255) : c;
}

/* Passes over the next conversion, and returns its letter. At the end of the format, that is 0. */
static char scanf_next(const char **format, size_t *size) {
    while (IS_SPACE(**format))
        ++*format;
    if (!**format)
        return 0;
    if (*(*format)++ != '%')
        __dwindle_give_up();
    *size = __model_take_modifier(format);
    if (!*size)
        *size = sizeof(int);
    if (!text_has("diuoxX", **format))
        __dwindle_give_up();
    return *(*format)++;
}

static unsigned long long scanf_value(char letter, size_t size) {
    unsigned long long largest = -1ULL >> 8 * (sizeof largest - size);
    if (letter != 'd' && letter != 'i')
        return __dwindle_input_unsigned_long_long(0, largest);
    long long half = (long long)(largest / 2);
    return (unsigned long long)__dwindle_input_long_long(-half - 1, half);
}

static int scanf_run(FILE *stream, const char *format, va_list arguments) {
    NEED_FRESH_INPUT();
    size_t size = 0;
    int wanted = 0;
    for (const char *at = format; scanf_next(&at, &size);)
        wanted++;
    if (!wanted || scanf_peeked == PEEKED_AFTER_ANYTHING)
        __dwindle_give_up();
    MOVE_STREAM(stream);
    Source *source = __model_source(stream, STREAM_DESCRIPTOR);
    int count = __dwindle_input_int(EOF, HAS_MORE(source) ? wanted : EOF);
    if (count == EOF)
        __model_fall_short(source);
    else
        __model_advance(source, count);
    for (int i = 0; i < count; i++) {
        char letter = scanf_next(&format, &size);
        unsigned long long value = scanf_value(letter, size);
        __model_store_integer(__builtin_va_arg(arguments, void *), size, value);
    }
    scanf_peeked = count == wanted && *format ? PEEKED_AFTER_SPACE : PEEKED_AFTER_NUMBER;
    return count;
}

/* Each item takes a byte. A first `%s` or `%c` matches whatever there is. */
static int scanf_any_count(FILE *stream, const char *format) {
    MOVE_STREAM(stream);
    scanf_peeked = PEEKED_AFTER_ANYTHING;
    int count = __dwindle_some_int(EOF, STREAM_HAS_MORE() ? INT_MAX : 0);
    count = !count && __ghost_matches_anything(format) ? EOF : count;
    __ghost_take(count > 0);
    return count;
}

#define SCANF_RETURN_ANY(stream, takes_list)                                                       \
    SCRAMBLE_TARGETS_##takes_list();                                                               \
    return scanf_any_count(stream, format)

#define SCANF_SUMMARY(takes_list) SCANF_RETURN_ANY(stdin, takes_list)
#define FSCANF_SUMMARY(takes_list) SCANF_RETURN_ANY(stream, takes_list)

#define SCANF_PAIR(name, twin)                                                                     \
    FORMATTED_PAIR(name, twin, scanf_run(stdin, format, arguments), SCANF_SUMMARY,                 \
                   const char *format)
#define FSCANF_PAIR(name, twin)                                                                    \
    FORMATTED_PAIR(name, twin, scanf_run(stream, format, arguments), FSCANF_SUMMARY, FILE *stream, \
                   const char *format)

SCANF_PAIR(scanf, vscanf)
SCANF_PAIR(__isoc99_scanf, __isoc99_vscanf)
SCANF_PAIR(__isoc23_scanf, __isoc23_vscanf)
FSCANF_PAIR(fscanf, vfscanf)
FSCANF_PAIR(__isoc99_fscanf, __isoc99_vfscanf)
FSCANF_PAIR(__isoc23_fscanf, __isoc23_vfscanf)
