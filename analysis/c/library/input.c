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

static int input_any_character(FILE *stream) {
    USE_STREAM(stream);
#ifdef USES_ungetc
    __model_forget_pushback();
#endif
    int c = STREAM_INPUT(int, EOF, STREAM_HAS_MORE() ? 255 : EOF);
    __ghost_take(c != EOF);
    STREAM_STOP(c == EOF);
    return c;
}

static Source *input_source(FILE *stream) {
    NEED_FRESH_INPUT();
    MOVE_STREAM(stream);
    return __model_source(stream, STREAM_DESCRIPTOR);
}

static int input_character(FILE *stream) {
    IF_FOLLOWED(1, __model_take_byte());
    USE_STREAM(stream);
#if defined USES_ungetc || defined SCANS_STREAMS
    return NEXT_CHARACTER(stream);
#else
    return __model_next_byte(stream);
#endif
}

#define CHARACTER_READER(name, stream, parameter)                                                  \
    int name(parameter) {                                                                          \
        return input_character(stream);                                                            \
    }                                                                                              \
    int SUMMARY(name)(parameter) {                                                                 \
        return input_any_character(stream);                                                        \
    }

CHARACTER_READER(getc, stream, FILE *stream)
CHARACTER_READER(fgetc, stream, FILE *stream)
CHARACTER_READER(getc_unlocked, stream, FILE *stream)
CHARACTER_READER(fgetc_unlocked, stream, FILE *stream)
CHARACTER_READER(_IO_getc, stream, FILE *stream)

#define STANDARD_CHARACTER_READER(name) CHARACTER_READER(name, stdin, void)

STANDARD_CHARACTER_READER(getchar)
STANDARD_CHARACTER_READER(getchar_unlocked)

static int NAMED_INPUT(length)(int most) {
    return __dwindle_input_int(1, most);
}

static int NAMED_INPUT(unfinished)(void) {
    return __dwindle_input_int(0, 1);
}

/* A line without its line feed fills the buffer, or else is the last. Libraries differ on a buffer
 * with no room for a character. After an error, its contents are indeterminate. */
static char *input_line(char *buffer, int size, FILE *stream) {
    IF_FOLLOWED(size > 1, input_take_line(buffer, size));
    if (size <= 1)
        __dwindle_give_up();
    Source *source = input_source(stream);
    if (!__dwindle_input_int(0, HAS_MORE(source))) {
        __model_fall_short(source);
        if (source->has_failed)
            __dwindle_scramble(buffer, size);
        return NULL;
    }
    int length = NAMED_INPUT(length)(size - 1);
    int is_unfinished = NAMED_INPUT(unfinished)();
    __dwindle_receive(buffer, length);
    for (int i = 0; i < length - !is_unfinished; i++)
        __dwindle_assume(buffer[i] != '\n');
    if (!is_unfinished)
        buffer[length - 1] = '\n';
    buffer[length] = 0;
    __model_advance(source, length);
    if (is_unfinished && length < size - 1)
        __model_end(source);
    return buffer;
}

static char *input_any_line(char *buffer, int size, FILE *stream) {
    MOVE_STREAM(stream);
    int has_line = STREAM_INPUT(int, 0, STREAM_HAS_MORE() || size <= 1);
    __ghost_take(has_line && size > 1);
    STREAM_STOP(!has_line && size > 1);
    __string_terminate(buffer, size > 0 ? size : 0, has_line && size > 1);
    if (size <= 1)
        has_line = __dwindle_some_int(0, 1);
    return has_line ? buffer : NULL;
}

#define LINE_READER(name, ...)                                                                     \
    char *name(char *buffer, ##__VA_ARGS__, int size, FILE *stream) {                              \
        return input_line(buffer, size, stream);                                                   \
    }                                                                                              \
    char *SUMMARY(name)(char *buffer, ##__VA_ARGS__, int size, FILE *stream) {                     \
        return input_any_line(buffer, size, stream);                                               \
    }

LINE_READER(fgets)
LINE_READER(fgets_unlocked)
LINE_READER(__fgets_chk, size_t room)

#ifdef SCANS_STREAMS
#define ITEMS_RECEIVE __dwindle_scramble
#else
#define ITEMS_RECEIVE __dwindle_receive
#endif

/* The item after the last whole one may be filled in part. */
static size_t input_items(char *buffer, size_t size, size_t wanted, FILE *stream) {
    IF_FOLLOWED(size, input_take_items(buffer, size, wanted));
    Source *source = input_source(stream);
    size_t count = __dwindle_input_size(0, size && HAS_MORE(source) ? wanted : 0);
    if (count)
        ITEMS_RECEIVE(buffer, count * size);
    if (count < wanted && size > 1 && HAS_MORE(source))
        __dwindle_scramble(buffer + count * size, size);
    __model_advance(source, (long long)(count * size));
    if (count < wanted && size)
        __model_fall_short(source);
    return count;
}

static size_t input_any_items(char *buffer, size_t size, size_t wanted, FILE *stream) {
    MOVE_STREAM(stream);
    int has_more = STREAM_HAS_MORE();
    size_t count = STREAM_INPUT(size, 0, size && has_more ? wanted : 0);
    __ghost_take(count != 0);
    STREAM_STOP(count < wanted && size);
    __dwindle_scramble(buffer, wanted * size);
    return count;
}

#define ITEM_READER(name, ...)                                                                     \
    size_t name(void *buffer, ##__VA_ARGS__, size_t size, size_t wanted, FILE *stream) {           \
        return input_items(buffer, size, wanted, stream);                                          \
    }                                                                                              \
    size_t SUMMARY(name)(void *buffer, ##__VA_ARGS__, size_t size, size_t wanted, FILE *stream) {  \
        return input_any_items(buffer, size, wanted, stream);                                      \
    }

ITEM_READER(fread)
ITEM_READER(fread_unlocked)
ITEM_READER(__fread_chk, size_t room)

/* A failure to allocate sets no indicator. */
#define GROWING_LINE_READER(mark, name, ...)                                                       \
    mark ssize_t name(char **line, size_t *size, ##__VA_ARGS__, FILE *stream) {                    \
        MOVE_STREAM(stream);                                                                       \
        __dwindle_keep(*line);                                                                     \
        __dwindle_scramble(*line, WHOLE_OBJECT);                                                   \
        __dwindle_scramble(line, sizeof *line);                                                    \
        __dwindle_scramble(size, sizeof *size);                                                    \
        ssize_t length = __dwindle_some_count(0, STREAM_HAS_MORE() ? LONGEST_STRING : 0);          \
        __ghost_take(length != 0);                                                                 \
        return length ? length : -1;                                                               \
    }

GROWING_LINE_READER(IF_DECLARED, getline)
GROWING_LINE_READER(, getdelim, int delimiter)
