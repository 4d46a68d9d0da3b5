/* Files by name and by descriptor. The world decides every result. */
#include "c/library/models.h"

#define FILE_CALL(mark, name, highest, ...)                                                        \
    mark int name(__VA_ARGS__) {                                                                   \
        SPOIL_ERRNO();                                                                             \
        return __dwindle_some_int(-1, highest);                                                    \
    }

/* A counterexample may count on a file that can be opened, but not on a failure. */
static int file_open(const char *path) {
    if (!path[0])
        __dwindle_give_up();
    int descriptor = __model_unused_descriptor();
    return __dwindle_input_int(descriptor, descriptor);
}

#define PATH_OPENER(mark, name, ...)                                                               \
    mark int name(const char *path, int flags, ##__VA_ARGS__) {                                    \
        return file_open(path);                                                                    \
    }                                                                                              \
    FILE_CALL(, SUMMARY(name), INT_MAX, const char *path, int flags, ##__VA_ARGS__)

PATH_OPENER(IF_DECLARED, open, ...)
PATH_OPENER(, open64, ...)
PATH_OPENER(, __open_2)
FILE_CALL(IF_DECLARED, unlink, 0, const char *path)
FILE_CALL(IF_DECLARED, isatty, 1, int descriptor)

/* C says only that a failure is not 0. */
IF_DECLARED int remove(const char *path) {
    SPOIL_ERRNO();
    return __dwindle_any_int(0);
}

IF_DECLARED int rename(const char *path, const char *new_path) {
    SPOIL_ERRNO();
    return __dwindle_any_int(0);
}

/* The width of off_t depends on the build, so these take the widest. */
#define FILE_SEEKER(name)                                                                          \
    IF_DECLARED long long name(int descriptor, long long offset, int origin) {                     \
        if (origin != SEEK_SET || offset < 0 || descriptor < 0)                                    \
            __dwindle_give_up();                                                                   \
        long long position = __dwindle_input_long_long(offset, offset);                            \
        __model_seek(__model_source(NULL, descriptor), offset, origin);                            \
        return position;                                                                           \
    }                                                                                              \
    long long SUMMARY(name)(int descriptor, long long offset, int origin) {                        \
        SPOIL_ERRNO();                                                                             \
        __ghost_move(origin != SEEK_CUR || offset < 0);                                            \
        return __dwindle_any_long_long(0);                                                         \
    }

FILE_SEEKER(lseek)
FILE_SEEKER(lseek64)

#define FILE_DESCRIBER(name, file)                                                                 \
    IF_DECLARED int name(file, void *status) {                                                     \
        SPOIL_ERRNO();                                                                             \
        __dwindle_scramble(status, WHOLE_OBJECT);                                                  \
        return __dwindle_some_int(-1, 0);                                                          \
    }

FILE_DESCRIBER(stat, const char *path)
FILE_DESCRIBER(stat64, const char *path)
FILE_DESCRIBER(lstat, const char *path)
FILE_DESCRIBER(lstat64, const char *path)
FILE_DESCRIBER(fstat, int descriptor)
FILE_DESCRIBER(fstat64, int descriptor)
