/* Memory that the program lends to a stream. Any later operation on a stream may write it.
 *
 * One stream from fmemopen is followed exactly while it is only written, flushed and closed, and
 * has room to spare. It is fully buffered, so that the bytes arrive when it is flushed. */
#include "c/library/models.h"

static void *lent_latest;
static int lent_has_more;

static void buffer_lend(void *buffer) {
    __dwindle_keep(buffer);
    lent_has_more = lent_has_more || (buffer && lent_latest && buffer != lent_latest);
    lent_latest = buffer ? buffer : lent_latest;
}

static void buffer_scramble_lent(void) {
    __dwindle_scramble(lent_latest, WHOLE_OBJECT);
    if (lent_has_more)
        __dwindle_scramble_kept();
}

/* The stream is the address of its state, so that unseen code which is given it spoils that. */
static enum { FOLLOWED_CLOSED, FOLLOWED_OPEN, FOLLOWED_LOST } followed_state;
static char *followed_buffer;

void __model_use_stream(FILE *stream) {
    if (followed_state != FOLLOWED_CLOSED && (!stream || stream == &followed_state))
        __dwindle_give_up();
    buffer_scramble_lent();
}

void SUMMARY(__model_use_stream)(FILE *stream) {
    buffer_scramble_lent();
    __dwindle_scramble(followed_buffer, WHOLE_OBJECT);
    followed_state = FOLLOWED_LOST;
}

#ifdef USES_fmemopen
static size_t followed_size, followed_position, followed_waiting;
static char followed_queue[128];

int __model_is_followed(FILE *stream) {
    return stream == &followed_state && followed_state == FOLLOWED_OPEN;
}

/* Libraries differ on where the terminator goes in a buffer that is full. */
void __model_append(const void *bytes, size_t size) {
    if (size > sizeof followed_queue - followed_waiting ||
        size >= followed_size - followed_position - followed_waiting)
        __dwindle_give_up();
    __dwindle_copy(followed_queue + followed_waiting, bytes, size);
    followed_waiting += size;
    SPOIL_ERRNO();
}

/* They also differ on whether a terminator is written when there is nothing else to write. */
void __model_flush(int closes) {
    __dwindle_copy(followed_buffer + followed_position, followed_queue, followed_waiting);
    followed_position += followed_waiting;
    if (followed_waiting)
        followed_buffer[followed_position] = 0;
    else if (followed_buffer[followed_position])
        __dwindle_scramble(followed_buffer + followed_position, 1);
    followed_waiting = 0;
    SPOIL_ERRNO();
    if (closes) {
        followed_state = FOLLOWED_CLOSED;
        followed_buffer = NULL;
    }
}

FILE *fmemopen(void *buffer, size_t size, const char *mode) {
    if (followed_state != FOLLOWED_CLOSED || !buffer || !size || mode[0] != 'w' ||
        text_has(mode, 'b'))
        __dwindle_give_up();
    SPOIL_ERRNO();
    if (!__dwindle_succeeds())
        return NULL;
    __dwindle_keep(buffer);
    __dwindle_scramble(buffer, 1);
    followed_state = FOLLOWED_OPEN;
    followed_buffer = buffer;
    followed_size = size;
    followed_position = followed_waiting = 0;
    return &followed_state;
}

FILE *SUMMARY(fmemopen)(void *buffer, size_t size, const char *mode) {
    SPOIL_ERRNO();
    void *written = mode[0] == 'r' && mode[1] == 0 ? NULL : buffer;
    buffer_lend(written);
    __dwindle_scramble(written, size);
    return __dwindle_any_pointer(0);
}
#endif

FILE *open_memstream(char **text, size_t *length) {
    SPOIL_ERRNO();
    __dwindle_keep(text);
    __dwindle_keep(length);
    __dwindle_scramble(text, sizeof *text);
    __dwindle_scramble(length, sizeof *length);
    lent_has_more = 1;
    return __dwindle_any_pointer(0);
}

static void buffer_install(FILE *stream, char *buffer) {
    buffer_lend(buffer);
    SPOIL_ERRNO();
    __model_use_stream(stream);
}

void setbuf(FILE *stream, char *buffer) {
    buffer_install(stream, buffer);
}

void setbuffer(FILE *stream, char *buffer, size_t size) {
    buffer_install(stream, buffer);
}

int setvbuf(FILE *stream, char *buffer, int mode, size_t size) {
    buffer_install(stream, buffer);
    return __dwindle_any_int(0);
}
