/* Pipes and socket pairs. A program that holds both ends decides what arrives, so that is no input.
 * The first channel is followed while it holds at most one short message. It gets the descriptors
 * that are free in a program that has only the standard ones. */
#include "c/library/models.h"

#define CHANNEL_RETURN_SOME(ends)                                                                  \
    SPOIL_ERRNO();                                                                                 \
    __dwindle_scramble(ends, 2 * sizeof(int));                                                     \
    return __dwindle_some_int(-1, 0)

#ifdef FOLLOWS_CHANNEL
enum { CHANNEL_UNOPENED, CHANNEL_PIPE, CHANNEL_STREAM, CHANNEL_DATAGRAMS, CHANNEL_LOST };
enum { CHANNEL_FIRST_END = 3, CHANNEL_SECOND_END = 4 };
enum { CHANNEL_AF_UNIX = 1, CHANNEL_SOCK_STREAM = 1, CHANNEL_SOCK_DGRAM = 2 };

/* It is not static, since unseen code may use the descriptors too. */
int __model_channel_kind;
static int channel_closed_end, channel_sender;
static char channel_message[64];
static size_t channel_length;

void __model_lose_channel(void) {
    __model_channel_kind =
        __model_channel_kind == CHANNEL_UNOPENED ? CHANNEL_UNOPENED : CHANNEL_LOST;
}

int __model_is_channel(int descriptor) {
    return (descriptor == CHANNEL_FIRST_END || descriptor == CHANNEL_SECOND_END) &&
           __model_channel_kind != CHANNEL_UNOPENED;
}

/* `pipe_end` is the end of a pipe that allows the operation. */
static void channel_check(int descriptor, int pipe_end, int needs_socket) {
    if (__model_channel_kind == CHANNEL_LOST || descriptor == channel_closed_end ||
        (__model_channel_kind == CHANNEL_PIPE && (needs_socket || descriptor != pipe_end)))
        __dwindle_give_up();
}

ssize_t __model_channel_send(int descriptor, const void *bytes, size_t size, int flags,
                             int needs_socket) {
    channel_check(descriptor, CHANNEL_SECOND_END, needs_socket);
    if (flags || channel_closed_end || channel_length || !size || size > sizeof channel_message)
        __dwindle_give_up();
    __dwindle_copy(channel_message, bytes, size);
    channel_length = size;
    channel_sender = descriptor;
    return (ssize_t)size;
}

ssize_t __model_channel_receive(int descriptor, void *buffer, size_t size, int flags,
                                int needs_socket) {
    channel_check(descriptor, CHANNEL_FIRST_END, needs_socket);
    int has_datagrams = __model_channel_kind == CHANNEL_DATAGRAMS;
    if (!size || (flags & ~(MSG_PEEK | (has_datagrams ? MSG_TRUNC : 0))))
        __dwindle_give_up();
    if (!channel_length && channel_closed_end && !has_datagrams)
        return 0;
    if (!channel_length || descriptor == channel_sender)
        __dwindle_give_up();
    size_t length = channel_length, count = LESSER(size, length);
    __dwindle_copy(buffer, channel_message, count);
    if (!(flags & MSG_PEEK)) {
        channel_length = has_datagrams ? 0 : length - count;
        __dwindle_copy(channel_message, channel_message + count, channel_length);
    }
    return (ssize_t)(flags & MSG_TRUNC ? length : count);
}

/* A channel that is not followed gives no inputs either, so this does not give up any further. */
ssize_t SUMMARY(__model_channel_receive)(int descriptor, void *buffer, size_t size, int flags,
                                         int needs_socket) {
    __model_channel_kind = CHANNEL_LOST;
    __dwindle_scramble(buffer, size);
    return __dwindle_some_count(-1, SSIZE_MAX);
}

int __model_channel_close(int descriptor) {
    if (__model_channel_kind == CHANNEL_LOST || descriptor == channel_closed_end)
        __dwindle_give_up();
    if (channel_closed_end)
        __model_channel_kind = CHANNEL_LOST;
    channel_closed_end = descriptor;
    return 0;
}

static int channel_open(int kind, int *ends) {
    if (__model_channel_kind != CHANNEL_UNOPENED)
        __dwindle_give_up();
    SPOIL_ERRNO();
    if (!__dwindle_succeeds())
        return -1;
    __model_channel_kind = kind;
    ends[0] = CHANNEL_FIRST_END;
    ends[1] = CHANNEL_SECOND_END;
    return 0;
}
#endif

IF_DECLARED int pipe(int *ends) {
#ifdef FOLLOWS_CHANNEL
    return channel_open(CHANNEL_PIPE, ends);
#else
    CHANNEL_RETURN_SOME(ends);
#endif
}

int SUMMARY(pipe)(int *ends) {
    CHANNEL_RETURN_SOME(ends);
}

int socketpair(int domain, int type, int protocol, int *ends) {
#ifdef FOLLOWS_CHANNEL
    if (domain == CHANNEL_AF_UNIX && !protocol &&
        (type == CHANNEL_SOCK_STREAM || type == CHANNEL_SOCK_DGRAM))
        return channel_open(type == CHANNEL_SOCK_STREAM ? CHANNEL_STREAM : CHANNEL_DATAGRAMS, ends);
#endif
    CHANNEL_RETURN_SOME(ends);
}

int SUMMARY(socketpair)(int domain, int type, int protocol, int *ends) {
    CHANNEL_RETURN_SOME(ends);
}
