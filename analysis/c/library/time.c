/* Clocks, sleeping and dates. No result is known. */
#include "c/library/models.h"

/* The size of that many time_t. On smaller machines it depends on the build. */
#define TIME_SIZE(count) (sizeof(long) == 8 ? (count) * sizeof(long) : WHOLE_OBJECT)

IF_DECLARED long long time(void *now) {
    __dwindle_scramble(now, TIME_SIZE(1));
    return __dwindle_any_long_long(0);
}

IF_DECLARED long clock(void) {
    return __dwindle_any_long(0);
}

int gettimeofday(void *now, void *zone) {
    SPOIL_ERRNO();
    __dwindle_scramble(now, TIME_SIZE(2));
    __dwindle_scramble(zone, 2 * sizeof(int));
    return __dwindle_some_int(-1, 0);
}

int clock_gettime(int which, void *now) {
    SPOIL_ERRNO();
    __dwindle_scramble(now, TIME_SIZE(2));
    return __dwindle_some_int(-1, 0);
}

IF_DECLARED unsigned sleep(unsigned seconds) {
    SPOIL_ERRNO();
    return __dwindle_some_unsigned(0, seconds);
}

IF_DECLARED int usleep(__UINT32_TYPE__ microseconds) {
    SPOIL_ERRNO();
    return __dwindle_some_int(-1, 0);
}

int nanosleep(const void *duration, void *left) {
    SPOIL_ERRNO();
    __dwindle_scramble(left, TIME_SIZE(2));
    return __dwindle_some_int(-1, 0);
}

double difftime(long long later, long long earlier) {
    return __dwindle_any_double(0, later, earlier);
}

long long mktime(void *date) {
    SPOIL_ERRNO();
    __dwindle_scramble(date, WHOLE_OBJECT);
    return __dwindle_any_long_long(0);
}

size_t strftime(char *buffer, size_t size, const char *format, const void *date) {
    SPOIL_ERRNO();
    __dwindle_scramble(buffer, size);
    return __dwindle_some_size(0, size);
}

/* These share a result that each call overwrites. */
static long long time_shared_result[16];

#define TIME_CONVERTER(name, reentrant_name)                                                       \
    void *name(const void *source) {                                                               \
        SPOIL_ERRNO();                                                                             \
        __dwindle_keep(time_shared_result);                                                        \
        __dwindle_scramble(time_shared_result, WHOLE_OBJECT);                                      \
        return __dwindle_any_pointer(0);                                                           \
    }                                                                                              \
    void *reentrant_name(const void *source, void *target) {                                       \
        SPOIL_ERRNO();                                                                             \
        __dwindle_scramble(target, WHOLE_OBJECT);                                                  \
        int succeeds = __dwindle_some_int(0, 1);                                                   \
        return succeeds ? target : NULL;                                                           \
    }

TIME_CONVERTER(gmtime, gmtime_r)
TIME_CONVERTER(localtime, localtime_r)
TIME_CONVERTER(asctime, asctime_r)
TIME_CONVERTER(ctime, ctime_r)
