/* Memory that the program lends to a stream. Any later operation on a stream may write it.
 *
 * One short memory stream is followed exactly, while it is only read, or only written and flushed
 * with room to spare. It is fully buffered, so that the bytes arrive when it is flushed. */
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
#ifdef FOLLOWS_STREAM
/* Where a stream from open_memstream tells of its buffer. */
static char **followed_text;
static size_t *followed_length;
#endif

void __model_use_stream(FILE *stream) {
    if (followed_state != FOLLOWED_CLOSED && (!stream || stream == &followed_state))
        __dwindle_give_up();
    buffer_scramble_lent();
}

void SUMMARY(__model_use_stream)(FILE *stream) {
    buffer_scramble_lent();
    __dwindle_scramble(followed_buffer, WHOLE_OBJECT);
#ifdef USES_open_memstream
    __dwindle_scramble(followed_text, sizeof *followed_text);
    __dwindle_scramble(followed_length, sizeof *followed_length);
#endif
    followed_state = FOLLOWED_LOST;
}

#ifdef FOLLOWS_STREAM
static size_t followed_size, followed_position, followed_waiting;
static char followed_queue[128];
/* Of a stream that is read: the program's bytes, which the queue has a copy of. */
static const char *followed_source;
static int followed_has_met_end;

int __model_is_followed(FILE *stream) {
    return stream == &followed_state && followed_state == FOLLOWED_OPEN;
}

/* Libraries differ on how far they read ahead, which shows once the program changes the bytes. */
int __model_take_byte(void) {
    if (!followed_source)
        __dwindle_give_up();
    SPOIL_ERRNO();
    followed_has_met_end = followed_position == followed_size;
    if (followed_has_met_end)
        return EOF;
    if (followed_source[followed_position] != followed_queue[followed_position])
        __dwindle_give_up();
    return (unsigned char)followed_queue[followed_position++];
}

int __model_has_met_end(void) {
    return followed_has_met_end;
}

/* They differ on where the terminator goes in a buffer that is full, and on whether one that grows
 * is written at once. */
void __model_append(const void *bytes, size_t size) {
    if (followed_source || size > sizeof followed_queue - followed_waiting ||
        size >= followed_size - followed_position - followed_waiting)
        __dwindle_give_up();
    __dwindle_copy(followed_queue + followed_waiting, bytes, size);
    followed_waiting += size;
    if (followed_text && followed_buffer)
        __dwindle_scramble(followed_buffer + followed_position, 1);
    SPOIL_ERRNO();
}

static void followed_grow(void) {
    char *old = followed_buffer;
    followed_buffer = __dwindle_allocate(followed_position + followed_waiting + 1, 1);
    __dwindle_copy(followed_buffer, old, followed_position);
    __dwindle_release(old);
    *followed_text = followed_buffer;
    *followed_length = followed_position + followed_waiting;
}

/* They also differ on whether a terminator is written when there is nothing else to write. */
static void followed_deliver(void) {
    __dwindle_copy(followed_buffer + followed_position, followed_queue, followed_waiting);
    followed_position += followed_waiting;
    if (followed_waiting)
        followed_buffer[followed_position] = 0;
    else if (followed_buffer[followed_position])
        __dwindle_scramble(followed_buffer + followed_position, 1);
    followed_waiting = 0;
}

void __model_flush(int closes) {
    if (followed_source && !closes)
        __dwindle_give_up();
    if (followed_text)
        followed_grow();
    if (!followed_source)
        followed_deliver();
    SPOIL_ERRNO();
    if (closes) {
        followed_state = FOLLOWED_CLOSED;
        followed_source = followed_buffer = NULL;
        followed_text = NULL;
        followed_length = NULL;
    }
}

static FILE *followed_open(size_t size) {
    if (followed_state != FOLLOWED_CLOSED)
        __dwindle_give_up();
    SPOIL_ERRNO();
    if (!__dwindle_succeeds())
        return NULL;
    followed_state = FOLLOWED_OPEN;
    followed_size = size;
    followed_position = followed_waiting = followed_has_met_end = 0;
    return &followed_state;
}

FILE *fmemopen(void *buffer, size_t size, const char *mode) {
    int is_read = mode[0] == 'r' && !mode[1] && size <= sizeof followed_queue;
    if (!buffer || !size || (!is_read && mode[0] != 'w') || text_has(mode, 'b'))
        __dwindle_give_up();
    FILE *stream = followed_open(size);
    __dwindle_keep(buffer);
    if (stream && is_read) {
        followed_source = buffer;
        __dwindle_copy(followed_queue, buffer, size);
    } else if (stream) {
        followed_buffer = buffer;
        __dwindle_scramble(buffer, 1);
    }
    return stream;
}

FILE *SUMMARY(fmemopen)(void *buffer, size_t size, const char *mode) {
    SPOIL_ERRNO();
    void *written = mode[0] == 'r' && mode[1] == 0 ? NULL : buffer;
    buffer_lend(written);
    __dwindle_scramble(written, size);
    return __dwindle_any_pointer(0);
}

static void buffer_lend_results(char **text, size_t *length) {
    __dwindle_keep(text);
    __dwindle_keep(length);
    __dwindle_scramble(text, sizeof *text);
    __dwindle_scramble(length, sizeof *length);
}

/* It is followed only while its first buffer has room, so that no write can fail. */
FILE *open_memstream(char **text, size_t *length) {
    FILE *stream = followed_open(1024);
    buffer_lend_results(text, length);
    followed_text = stream ? text : NULL;
    followed_length = stream ? length : NULL;
    return stream;
}

FILE *SUMMARY(open_memstream)(char **text, size_t *length) {
    SPOIL_ERRNO();
    buffer_lend_results(text, length);
    lent_has_more = 1;
    return __dwindle_any_pointer(0);
}
#endif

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
