/* Reading from streams. */
#include "c/library/models.h"

#define CHARACTER_READER(name, stream, parameter)                                                  \
    int name(parameter) {                                                                          \
        USE_STREAM(stream);                                                                        \
        return NEXT_CHARACTER(stream);                                                             \
    }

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
