/* Files by name and by descriptor. The world decides every result. */
#include "c/library/models.h"

#define FILE_CALL(mark, name, highest, ...)                                                        \
    mark int name(__VA_ARGS__) {                                                                   \
        SPOIL_ERRNO();                                                                             \
        return __dwindle_some_int(-1, highest);                                                    \
    }

FILE_CALL(IF_DECLARED, open, INT_MAX, const char *path, int flags, ...)
FILE_CALL(, open64, INT_MAX, const char *path, int flags, ...)
FILE_CALL(, __open_2, INT_MAX, const char *path, int flags)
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
