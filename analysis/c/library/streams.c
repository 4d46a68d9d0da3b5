/* Opening, positioning and asking streams. The world decides every result. A counterexample may
 * count on a file that can be opened for reading and moved, but on no failure to do so. */
#include "c/library/models.h"

static FILE *stream_open(const char *path, const char *mode) {
    if (mode[0] != 'r' || !path[0])
        __dwindle_give_up();
    SPOIL_ERRNO();
    return __dwindle_input_int(1, 1) ? __dwindle_allocate(1, 1) : NULL;
}

#define STREAM_OPENER(name, ...)                                                                   \
    FILE *name(__VA_ARGS__) {                                                                      \
        SPOIL_ERRNO();                                                                             \
        return __dwindle_any_pointer(0);                                                           \
    }

#define FILE_OPENER(name)                                                                          \
    FILE *name(const char *path, const char *mode) {                                               \
        return stream_open(path, mode);                                                            \
    }                                                                                              \
    STREAM_OPENER(SUMMARY(name), const char *path, const char *mode)

FILE_OPENER(fopen)
FILE_OPENER(fopen64)
STREAM_OPENER(fdopen, int descriptor, const char *mode)
STREAM_OPENER(tmpfile, void)

FILE *freopen(const char *path, const char *mode, FILE *stream) {
    MOVE_STREAM(stream);
    __ghost_move(1);
    int succeeds = __dwindle_some_int(0, 1);
    return succeeds ? stream : NULL;
}

static int stream_seek(FILE *stream, long long offset, int origin) {
    NEED_FRESH_INPUT();
    int result = __dwindle_input_int(0, 0);
    MOVE_STREAM(stream);
    __model_seek(__model_source(stream, STREAM_DESCRIPTOR), offset, origin);
    return result;
}

static int stream_seek_anywhere(FILE *stream, int may_go_back) {
    MOVE_STREAM(stream);
    __ghost_move(may_go_back);
    return __dwindle_any_int(0);
}

#define STREAM_SEEKER(name, Offset)                                                                \
    int name(FILE *stream, Offset offset, int origin) {                                            \
        return stream_seek(stream, offset, origin);                                                \
    }                                                                                              \
    int SUMMARY(name)(FILE * stream, Offset offset, int origin) {                                  \
        return stream_seek_anywhere(stream, origin != SEEK_CUR || offset < 0);                     \
    }

STREAM_SEEKER(fseek, long)
STREAM_SEEKER(fseeko, long long)
STREAM_SEEKER(fseeko64, long long)

int fsetpos(FILE *stream, const void *position) {
    return stream_seek_anywhere(stream, 1);
}

IF_DECLARED void rewind(FILE *stream) {
    stream_seek(stream, 0, SEEK_SET);
    __model_source(stream, STREAM_DESCRIPTOR)->has_failed = 0;
}

void SUMMARY(rewind)(FILE *stream) {
    stream_seek_anywhere(stream, 1);
}

#define STREAM_TELLER(name, Type, kind)                                                            \
    Type name(FILE *stream) {                                                                      \
        USE_STREAM(stream);                                                                        \
        return __dwindle_any_##kind(0);                                                            \
    }

STREAM_TELLER(ftell, long, long)
STREAM_TELLER(ftello, long long, long_long)
STREAM_TELLER(ftello64, long long, long_long)

int fgetpos(FILE *stream, void *position) {
    USE_STREAM(stream);
    __dwindle_scramble(position, WHOLE_OBJECT);
    return __dwindle_any_int(0);
}

/* It is an input, so that no proof counts on a stream that is written having no error. */
static int stream_indicator(FILE *stream, int reason) {
#ifdef FOLLOWS_STREAM
    if (__model_is_followed(stream))
        return reason == STOP_AT_END ? some_with_sign(__model_has_met_end()) : 0;
#endif
    const Source *source = __model_source(stream, STREAM_DESCRIPTOR);
    int is_set = reason == STOP_AT_END ? source->is_at_end : source->has_failed;
    return __dwindle_input_int(is_set, is_set);
}

#define STREAM_INDICATOR(name, reason)                                                             \
    int name(FILE *stream) {                                                                       \
        return stream_indicator(stream, reason);                                                   \
    }                                                                                              \
    int SUMMARY(name)(FILE * stream) {                                                             \
        return __dwindle_some_int(__ghost_stop_reason() == (reason), INT_MAX);                     \
    }

#define END_INDICATOR(name) STREAM_INDICATOR(name, STOP_AT_END)
#define ERROR_INDICATOR(name) STREAM_INDICATOR(name, STOP_BY_ERROR)

END_INDICATOR(feof)
END_INDICATOR(feof_unlocked)
ERROR_INDICATOR(ferror)
ERROR_INDICATOR(ferror_unlocked)

#ifdef FOLLOWS_STREAM
#define CLEAR_FOLLOWED(stream) USE_STREAM(stream)
#else
#define CLEAR_FOLLOWED(stream) ((void)0)
#endif

#define INDICATOR_CLEARER(name)                                                                    \
    void name(FILE *stream) {                                                                      \
        CLEAR_FOLLOWED(stream);                                                                    \
        Source *source = __model_source(stream, STREAM_DESCRIPTOR);                                \
        source->is_at_end = source->has_failed = 0;                                                \
    }                                                                                              \
    void SUMMARY(name)(FILE * stream) {                                                            \
        CLEAR_FOLLOWED(stream);                                                                    \
        __ghost_move(0);                                                                           \
    }

INDICATOR_CLEARER(clearerr)
INDICATOR_CLEARER(clearerr_unlocked)

int fileno(FILE *stream) {
    SPOIL_ERRNO();
    return __dwindle_some_int(-1, INT_MAX);
}
