/* Transfers through file descriptors. */
#include "c/library/models.h"

static int descriptor_refuse(void) {
    SET_ERRNO(EBADF);
    return -1;
}

/* On Linux, MSG_TRUNC asks for the length of the whole datagram. */
#define DESCRIPTOR_MOST(size, flags) ((flags)&MSG_TRUNC ? (size_t)SSIZE_MAX : (size))

static ssize_t descriptor_receive(int descriptor, void *buffer, size_t size, int flags,
                                  int needs_socket) {
    ssize_t count = __dwindle_input_count(-1, DESCRIPTOR_MOST(size, flags));
    if (descriptor < 0)
        return descriptor_refuse();
    SPOIL_ERRNO();
#ifdef FOLLOWS_CHANNEL
    if (__model_is_channel(descriptor))
        return __model_channel_receive(descriptor, buffer, size, flags, needs_socket);
#endif
    if (count > 0 && (flags & (MSG_PEEK | MSG_TRUNC)))
        __dwindle_scramble(buffer, LESSER((size_t)count, size));
    else if (count > 0)
        __dwindle_receive(buffer, (size_t)count);
    return count;
}

#define DESCRIPTOR_RECEIVER(mark, name, needs_socket, flags, most, ...)                            \
    mark ssize_t name(int descriptor, void *buffer, size_t size, ##__VA_ARGS__) {                  \
        return descriptor_receive(descriptor, buffer, size, flags, needs_socket);                  \
    }                                                                                              \
    ssize_t SUMMARY(name)(int descriptor, void *buffer, size_t size, ##__VA_ARGS__) {              \
        ssize_t count = __dwindle_input_count(-1, most);                                           \
        __dwindle_scramble(buffer, size);                                                          \
        SPOIL_ERRNO();                                                                             \
        LOSE_CHANNEL();                                                                            \
        return count;                                                                              \
    }

DESCRIPTOR_RECEIVER(IF_DECLARED, read, 0, 0, size)
DESCRIPTOR_RECEIVER(, __read_chk, 0, 0, size, size_t room)
DESCRIPTOR_RECEIVER(IF_DECLARED, recv, 1, flags, DESCRIPTOR_MOST(size, flags), int flags)
DESCRIPTOR_RECEIVER(, __recv_chk, 1, flags, DESCRIPTOR_MOST(size, flags), size_t room, int flags)

static ssize_t descriptor_send(int descriptor, const void *bytes, size_t size, int flags,
                               int needs_socket) {
    if (descriptor < 0)
        return descriptor_refuse();
    SPOIL_ERRNO();
#ifdef FOLLOWS_CHANNEL
    if (__model_is_channel(descriptor))
        return __model_channel_send(descriptor, bytes, size, flags, needs_socket);
#endif
    return __dwindle_some_count(-1, size);
}

#define DESCRIPTOR_SENDER(name, needs_socket, flags, ...)                                          \
    IF_DECLARED ssize_t name(int descriptor, const void *bytes, size_t size, ##__VA_ARGS__) {      \
        return descriptor_send(descriptor, bytes, size, flags, needs_socket);                      \
    }                                                                                              \
    ssize_t SUMMARY(name)(int descriptor, const void *bytes, size_t size, ##__VA_ARGS__) {         \
        SPOIL_ERRNO();                                                                             \
        LOSE_CHANNEL();                                                                            \
        return __dwindle_some_count(-1, size);                                                     \
    }

DESCRIPTOR_SENDER(write, 0, 0)
DESCRIPTOR_SENDER(send, 1, flags, int flags)

IF_DECLARED int close(int descriptor) {
    if (descriptor < 0)
        return descriptor_refuse();
    SPOIL_ERRNO();
#ifdef FOLLOWS_CHANNEL
    if (__model_is_channel(descriptor))
        return __model_channel_close(descriptor);
#endif
    return __dwindle_some_int(-1, 0);
}

int SUMMARY(close)(int descriptor) {
    SPOIL_ERRNO();
    LOSE_CHANNEL();
    return __dwindle_some_int(-1, 0);
}
