/* Reading from streams. */
#include "c/library/models.h"

#ifdef FOLLOWS_STREAM
/* Takes bytes from the followed stream, as far as `last` unless that is EOF. Gives their number. */
static size_t input_take(char *buffer, size_t room, int last) {
    size_t count = 0;
    for (int c; count < room && (c = __model_take_byte()) != EOF;) {
        buffer[count++] = (char)c;
        if (c == last)
            break;
    }
    return count;
}

static char *input_take_line(char *buffer, int size) {
    size_t count = input_take(buffer, size - 1, '\n');
    if (count)
        buffer[count] = 0;
    return count ? buffer : NULL;
}

static size_t input_take_items(char *buffer, size_t size, size_t wanted) {
    size_t count = input_take(buffer, size * wanted, EOF);
    __dwindle_scramble(buffer + count - count % size, count % size);
    return count / size;
}

#define IF_FOLLOWED(condition, result)                                                             \
    if (__model_is_followed(stream) && (condition))                                                \
    return result
#else
#define IF_FOLLOWED(condition, result) ((void)0)
#endif

#define CHARACTER_READER(name, stream, parameter)                                                  \
    STREAM_FUNCTION(int, name, stream, __model_take_byte(),                                        \
                    (USE_STREAM(stream), NEXT_CHARACTER(stream)), parameter)

CHARACTER_READER(getc, stream, FILE *stream)
CHARACTER_READER(fgetc, stream, FILE *stream)
CHARACTER_READER(getc_unlocked, stream, FILE *stream)
CHARACTER_READER(fgetc_unlocked, stream, FILE *stream)
CHARACTER_READER(_IO_getc, stream, FILE *stream)

#define STANDARD_CHARACTER_READER(name) CHARACTER_READER(name, stdin, void)

STANDARD_CHARACTER_READER(getchar)
STANDARD_CHARACTER_READER(getchar_unlocked)

/* The input is whether there is a line. Its text is unknown, since not all contents can occur.
 * Libraries differ on a buffer with no room for a character. */
#define LINE_READER(name, ...)                                                                     \
    char *name(char *buffer, ##__VA_ARGS__, int size, FILE *stream) {                              \
        IF_FOLLOWED(size > 1, input_take_line(buffer, size));                                      \
        MOVE_STREAM(stream);                                                                       \
        int has_line = STREAM_INPUT(int, 0, 1);                                                    \
        if (size <= 1)                                                                             \
            has_line = __dwindle_some_int(0, 1);                                                   \
        __dwindle_scramble(buffer, size > 0 ? size : 0);                                           \
        return has_line ? buffer : NULL;                                                           \
    }                                                                                              \
    char *SUMMARY(name)(char *buffer, ##__VA_ARGS__, int size, FILE *stream) {                     \
        MOVE_STREAM(stream);                                                                       \
        int has_line = STREAM_INPUT(int, 0, 1);                                                    \
        __dwindle_scramble(buffer, size > 0 ? size : 0);                                           \
        return has_line ? buffer : NULL;                                                           \
    }

LINE_READER(fgets)
LINE_READER(fgets_unlocked)
LINE_READER(__fgets_chk, size_t room)

#ifdef SCANS_STREAMS
#define ITEMS_RECEIVE __dwindle_scramble
#else
#define ITEMS_RECEIVE STREAM_RECEIVE
#endif

/* The item after the last whole one may be filled in part. */
#define ITEM_READER(name, ...)                                                                     \
    size_t name(void *buffer, ##__VA_ARGS__, size_t size, size_t wanted, FILE *stream) {           \
        IF_FOLLOWED(size, input_take_items(buffer, size, wanted));                                 \
        MOVE_STREAM(stream);                                                                       \
        size_t count = STREAM_INPUT(size, 0, size ? wanted : 0);                                   \
        ITEMS_RECEIVE(buffer, count *size);                                                        \
        if (count < wanted && size > 1)                                                            \
            __dwindle_scramble((char *)buffer + count * size, size);                               \
        return count;                                                                              \
    }                                                                                              \
    size_t SUMMARY(name)(void *buffer, ##__VA_ARGS__, size_t size, size_t wanted, FILE *stream) {  \
        MOVE_STREAM(stream);                                                                       \
        size_t count = STREAM_INPUT(size, 0, size ? wanted : 0);                                   \
        __dwindle_scramble(buffer, wanted *size);                                                  \
        return count;                                                                              \
    }

ITEM_READER(fread)
ITEM_READER(fread_unlocked)
ITEM_READER(__fread_chk, size_t room)

#define GROWING_LINE_READER(mark, name, ...)                                                       \
    mark ssize_t name(char **line, size_t *size, ##__VA_ARGS__, FILE *stream) {                    \
        MOVE_STREAM(stream);                                                                       \
        __dwindle_keep(*line);                                                                     \
        __dwindle_scramble(*line, WHOLE_OBJECT);                                                   \
        __dwindle_scramble(line, sizeof *line);                                                    \
        __dwindle_scramble(size, sizeof *size);                                                    \
        return __dwindle_some_count(-1, LONGEST_STRING);                                           \
    }

GROWING_LINE_READER(IF_DECLARED, getline)
GROWING_LINE_READER(, getdelim, int delimiter)
