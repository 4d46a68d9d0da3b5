/* Writing to streams. The world decides whether that succeeds. */
#include "c/library/models.h"

#define STREAM_WRITER(Type, name, stream, use, some, effect, result, ...)                          \
    STREAM_FUNCTION(Type, name, stream, (effect, result), (use(stream), some), __VA_ARGS__)

#define CHARACTER_WRITER(name)                                                                     \
    STREAM_WRITER(int, name, stream, USE_STREAM, __dwindle_some_int(EOF, 255),                     \
                  __model_append(&(unsigned char){(unsigned char)c}, 1), (unsigned char)c, int c,  \
                  FILE *stream)
#define STRING_WRITER(name)                                                                        \
    STREAM_WRITER(int, name, stream, USE_STREAM, __dwindle_some_int(EOF, INT_MAX),                 \
                  __model_append(text, text_length(text, NO_LIMIT)),                               \
                  __dwindle_some_int(0, INT_MAX), const char *text, FILE *stream)
#define ITEM_WRITER(name)                                                                          \
    STREAM_WRITER(size_t, name, stream, USE_STREAM, __dwindle_some_size(0, count),                 \
                  __model_append(items, count *size), size ? count : 0, const void *items,         \
                  size_t size, size_t count, FILE *stream)
#define STREAM_FLUSHER(name)                                                                       \
    STREAM_WRITER(int, name, stream, MOVE_STREAM, __dwindle_some_int(EOF, 0), __model_flush(0), 0, \
                  FILE *stream)

CHARACTER_WRITER(putc)
CHARACTER_WRITER(fputc)
CHARACTER_WRITER(putc_unlocked)
CHARACTER_WRITER(fputc_unlocked)
CHARACTER_WRITER(_IO_putc)
STRING_WRITER(fputs)
STRING_WRITER(fputs_unlocked)
ITEM_WRITER(fwrite)
ITEM_WRITER(fwrite_unlocked)
STREAM_FLUSHER(fflush)
STREAM_FLUSHER(fflush_unlocked)

int fclose(FILE *stream) {
#ifdef FOLLOWS_STREAM
    if (__model_is_followed(stream)) {
        __model_flush(1);
        return 0;
    }
#endif
    MOVE_STREAM(stream);
    __model_close_source(__model_source(stream, STREAM_DESCRIPTOR));
    return __dwindle_some_int(EOF, 0);
}

int SUMMARY(fclose)(FILE *stream) {
    MOVE_STREAM(stream);
#ifdef USES_fdopen
    __ghost_close(1);
#else
    __ghost_close(0);
#endif
    return __dwindle_some_int(EOF, 0);
}

int putchar(int c) {
    USE_STREAM(stdout);
    return __dwindle_some_int(EOF, 255);
}

int putchar_unlocked(int c) {
    USE_STREAM(stdout);
    return __dwindle_some_int(EOF, 255);
}

int puts(const char *text) {
    USE_STREAM(stdout);
    return __dwindle_some_int(EOF, INT_MAX);
}

void perror(const char *text) {
    USE_STREAM(stderr);
}
