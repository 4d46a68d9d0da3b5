/* Opening, positioning and asking streams. The world decides every result. */
#include "c/library/models.h"

#define STREAM_OPENER(name, ...)                                                                   \
    FILE *name(__VA_ARGS__) {                                                                      \
        SPOIL_ERRNO();                                                                             \
        return __dwindle_any_pointer(0);                                                           \
    }

STREAM_OPENER(fopen, const char *path, const char *mode)
STREAM_OPENER(fopen64, const char *path, const char *mode)
STREAM_OPENER(fdopen, int descriptor, const char *mode)
STREAM_OPENER(tmpfile, void)

FILE *freopen(const char *path, const char *mode, FILE *stream) {
    MOVE_STREAM(stream);
    int succeeds = __dwindle_some_int(0, 1);
    return succeeds ? stream : NULL;
}

#define STREAM_SEEKER(name, ...)                                                                   \
    int name(FILE *stream, __VA_ARGS__) {                                                          \
        MOVE_STREAM(stream);                                                                       \
        return __dwindle_any_int(0);                                                               \
    }

STREAM_SEEKER(fseek, long offset, int origin)
STREAM_SEEKER(fseeko, long long offset, int origin)
STREAM_SEEKER(fseeko64, long long offset, int origin)
STREAM_SEEKER(fsetpos, const void *position)

IF_DECLARED void rewind(FILE *stream) {
    MOVE_STREAM(stream);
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

#define STREAM_INDICATOR(name, result)                                                             \
    STREAM_FUNCTION(int, name, stream, result, __dwindle_any_int(0), FILE *stream)
#define END_INDICATOR(name) STREAM_INDICATOR(name, some_with_sign(__model_has_met_end()))
#define ERROR_INDICATOR(name) STREAM_INDICATOR(name, 0)

END_INDICATOR(feof)
END_INDICATOR(feof_unlocked)
ERROR_INDICATOR(ferror)
ERROR_INDICATOR(ferror_unlocked)

void clearerr(FILE *stream) {
#ifdef FOLLOWS_STREAM
    USE_STREAM(stream);
#endif
}

int fileno(FILE *stream) {
    SPOIL_ERRNO();
    return __dwindle_some_int(-1, INT_MAX);
}
