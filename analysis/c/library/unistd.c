/* Transfers through file descriptors. */
#include "c/library/models.h"

#define MSG_PEEK 0x02
#define MSG_TRUNC 0x20

/* What arrives is an input, and ends, unless the program may have sent it. */
#ifdef HOLDS_BOTH_ENDS
#define DESCRIPTOR_COUNT(most) __dwindle_some_count(-1, most)
#else
#define DESCRIPTOR_COUNT(most) __dwindle_input_count(-1, __ghost_has_more() ? (most) : 0)
#endif

static int descriptor_refuse(void) {
    SET_ERRNO(EBADF);
    return -1;
}

/* On Linux, MSG_TRUNC asks for the length of the whole datagram. */
#define DESCRIPTOR_MOST(size, flags) ((flags)&MSG_TRUNC ? (size_t)SSIZE_MAX : (size))

/* A call that succeeds leaves `errno` alone. */
static ssize_t descriptor_receive(int descriptor, void *buffer, size_t size, int flags) {
    if (descriptor < 0)
        return descriptor_refuse();
#ifdef HOLDS_BOTH_ENDS
    __dwindle_give_up();
#endif
    Source *source = __model_source(NULL, descriptor);
    ssize_t count = __dwindle_input_count(source->has_ended ? 0 : -1,
                                          source->has_ended ? 0 : DESCRIPTOR_MOST(size, flags));
    if (count < 0)
        __model_fail();
    else if (!count && size)
        __model_end(source);
    else if (count && (flags & (MSG_PEEK | MSG_TRUNC)))
        __dwindle_scramble(buffer, LESSER((size_t)count, size));
    else if (count)
        __dwindle_receive(buffer, (size_t)count);
    if (count > 0 && !(flags & MSG_PEEK))
        __model_advance(source, count);
    return count;
}

#define DESCRIPTOR_RECEIVER(mark, name, flags, most, ...)                                          \
    mark ssize_t name(int descriptor, void *buffer, size_t size, ##__VA_ARGS__) {                  \
        return descriptor_receive(descriptor, buffer, size, flags);                                \
    }                                                                                              \
    ssize_t SUMMARY(name)(int descriptor, void *buffer, size_t size, ##__VA_ARGS__) {              \
        ssize_t count = DESCRIPTOR_COUNT(most);                                                    \
        __ghost_take(count > 0 && !((flags)&MSG_PEEK));                                            \
        __dwindle_scramble(buffer, size);                                                          \
        SPOIL_ERRNO();                                                                             \
        return count;                                                                              \
    }

DESCRIPTOR_RECEIVER(IF_DECLARED, read, 0, size)
DESCRIPTOR_RECEIVER(, __read_chk, 0, size, size_t room)
DESCRIPTOR_RECEIVER(IF_DECLARED, recv, flags, DESCRIPTOR_MOST(size, flags), int flags)
DESCRIPTOR_RECEIVER(, __recv_chk, flags, DESCRIPTOR_MOST(size, flags), size_t room, int flags)

static int NAMED_INPUT(error)(void) {
    return __dwindle_input_int(0, 1);
}

/* Only some devices take nothing without an error, so no counterexample counts on that. */
static ssize_t descriptor_send(size_t size) {
#ifdef HOLDS_BOTH_ENDS
    __dwindle_give_up();
#endif
    if (!NAMED_INPUT(error)())
        return __dwindle_input_count(size != 0, size);
    __model_fail();
    return -1;
}

static int descriptor_close(int descriptor) {
    __model_close_source(__model_source(NULL, descriptor));
    SPOIL_ERRNO();
    return __dwindle_some_int(-1, 0);
}

#define DESCRIPTOR_USER(Type, name, result, some, ...)                                             \
    IF_DECLARED Type name(int descriptor, ##__VA_ARGS__) {                                         \
        if (descriptor < 0)                                                                        \
            return descriptor_refuse();                                                            \
        return result;                                                                             \
    }                                                                                              \
    Type SUMMARY(name)(int descriptor, ##__VA_ARGS__) {                                            \
        SPOIL_ERRNO();                                                                             \
        return some;                                                                               \
    }
#define DESCRIPTOR_SENDER(name, ...)                                                               \
    DESCRIPTOR_USER(ssize_t, name, descriptor_send(size), __dwindle_some_count(-1, size),          \
                    const void *bytes, size_t size, ##__VA_ARGS__)
#define LEFT_TO_SUMMARY (__dwindle_give_up(), 0)

DESCRIPTOR_SENDER(write)
DESCRIPTOR_SENDER(send, int flags)
DESCRIPTOR_USER(int, close, descriptor_close(descriptor),
                (__ghost_close(1), __dwindle_some_int(-1, 0)))
DESCRIPTOR_USER(int, dup, LEFT_TO_SUMMARY, __dwindle_some_int(-1, INT_MAX))
DESCRIPTOR_USER(int, dup2, LEFT_TO_SUMMARY, (__ghost_move(1), __dwindle_some_int(-1, INT_MAX)),
                int copy)
DESCRIPTOR_USER(int, fsync, LEFT_TO_SUMMARY, __dwindle_some_int(-1, 0))

#define DESCRIPTOR_PAIR(mark, name, ...)                                                           \
    mark int name(__VA_ARGS__) {                                                                   \
        SPOIL_ERRNO();                                                                             \
        __dwindle_scramble(ends, 2 * sizeof *ends);                                                \
        return __dwindle_some_int(-1, 0);                                                          \
    }

DESCRIPTOR_PAIR(IF_DECLARED, pipe, int *ends)
DESCRIPTOR_PAIR(, socketpair, int domain, int type, int protocol, int *ends)
