/* Transfers through file descriptors. */
#include "c/library/models.h"

#define MSG_PEEK 0x02
#define MSG_TRUNC 0x20

/* What arrives is an input, unless the program may have sent it. */
#ifdef HOLDS_BOTH_ENDS
#define DESCRIPTOR_COUNT(most) __dwindle_some_count(-1, most)
#define DESCRIPTOR_RECEIVE __dwindle_scramble
#else
#define DESCRIPTOR_COUNT(most) __dwindle_input_count(-1, most)
#define DESCRIPTOR_RECEIVE __dwindle_receive
#endif

static int descriptor_refuse(void) {
    SET_ERRNO(EBADF);
    return -1;
}

/* On Linux, MSG_TRUNC asks for the length of the whole datagram. */
#define DESCRIPTOR_MOST(size, flags) ((flags)&MSG_TRUNC ? (size_t)SSIZE_MAX : (size))

static ssize_t descriptor_receive(int descriptor, void *buffer, size_t size, int flags) {
    if (descriptor < 0)
        return descriptor_refuse();
    ssize_t count = DESCRIPTOR_COUNT(DESCRIPTOR_MOST(size, flags));
    SPOIL_ERRNO();
    if (count > 0 && (flags & (MSG_PEEK | MSG_TRUNC)))
        __dwindle_scramble(buffer, LESSER((size_t)count, size));
    else if (count > 0)
        DESCRIPTOR_RECEIVE(buffer, (size_t)count);
    return count;
}

#define DESCRIPTOR_RECEIVER(mark, name, flags, most, ...)                                          \
    mark ssize_t name(int descriptor, void *buffer, size_t size, ##__VA_ARGS__) {                  \
        return descriptor_receive(descriptor, buffer, size, flags);                                \
    }                                                                                              \
    ssize_t SUMMARY(name)(int descriptor, void *buffer, size_t size, ##__VA_ARGS__) {              \
        ssize_t count = DESCRIPTOR_COUNT(most);                                                    \
        __dwindle_scramble(buffer, size);                                                          \
        SPOIL_ERRNO();                                                                             \
        return count;                                                                              \
    }

DESCRIPTOR_RECEIVER(IF_DECLARED, read, 0, size)
DESCRIPTOR_RECEIVER(, __read_chk, 0, size, size_t room)
DESCRIPTOR_RECEIVER(IF_DECLARED, recv, flags, DESCRIPTOR_MOST(size, flags), int flags)
DESCRIPTOR_RECEIVER(, __recv_chk, flags, DESCRIPTOR_MOST(size, flags), size_t room, int flags)

#define DESCRIPTOR_USER(Type, name, some, ...)                                                     \
    IF_DECLARED Type name(int descriptor, ##__VA_ARGS__) {                                         \
        if (descriptor < 0)                                                                        \
            return descriptor_refuse();                                                            \
        SPOIL_ERRNO();                                                                             \
        return some;                                                                               \
    }                                                                                              \
    Type SUMMARY(name)(int descriptor, ##__VA_ARGS__) {                                            \
        SPOIL_ERRNO();                                                                             \
        return some;                                                                               \
    }

DESCRIPTOR_USER(ssize_t, write, __dwindle_some_count(-1, size), const void *bytes, size_t size)
DESCRIPTOR_USER(ssize_t, send, __dwindle_some_count(-1, size), const void *bytes, size_t size,
                int flags)
DESCRIPTOR_USER(int, close, __dwindle_some_int(-1, 0))
DESCRIPTOR_USER(int, dup, __dwindle_some_int(-1, INT_MAX))
DESCRIPTOR_USER(int, dup2, __dwindle_some_int(-1, INT_MAX), int copy)
DESCRIPTOR_USER(int, fsync, __dwindle_some_int(-1, 0))

#define DESCRIPTOR_PAIR(mark, name, ...)                                                           \
    mark int name(__VA_ARGS__) {                                                                   \
        SPOIL_ERRNO();                                                                             \
        __dwindle_scramble(ends, 2 * sizeof *ends);                                                \
        return __dwindle_some_int(-1, 0);                                                          \
    }

DESCRIPTOR_PAIR(IF_DECLARED, pipe, int *ends)
DESCRIPTOR_PAIR(, socketpair, int domain, int type, int protocol, int *ends)
