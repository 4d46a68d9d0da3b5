/* What a run knows of the streams and descriptors that it reads. Only definitions use this; proofs
 * have the ghosts of ghosts.c instead.
 *
 * Under `finite-input` each byte advances a position that a branch depends on, so a run that keeps
 * getting bytes never repeats. At the end nothing changes any more. */
#include "c/library/models.h"

enum { MOST_SOURCES = 4, FIRST_DESCRIPTOR = 3 };

#define LAST_POSITION (1LL << 62)

static Source sources[MOST_SOURCES];

static void source_open(Source *source, FILE *stream, int descriptor) {
    source->stream = stream;
    source->descriptor = descriptor;
    source->is_open = 1;
    source->has_ended = source->is_at_end = source->has_failed = 0;
    source->position = 0;
}

Source *__model_source(FILE *stream, int descriptor) {
    Source *spare = NULL;
    if (__model_has_lost_sources())
        __dwindle_give_up();
    for (int i = 0; i < MOST_SOURCES; i++) {
        Source *source = &sources[i];
        if (!source->is_open)
            spare = source;
        else if (source->descriptor == descriptor && source->stream == stream)
            return source;
    }
    if (!spare)
        __dwindle_give_up();
    source_open(spare, stream, descriptor);
    return spare;
}

int __model_unused_descriptor(void) {
    int descriptor = FIRST_DESCRIPTOR;
    for (int i = 0; i < MOST_SOURCES; i++)
        if (sources[i].is_open && sources[i].descriptor >= descriptor)
            descriptor = sources[i].descriptor + 1;
    return __model_source(NULL, descriptor)->descriptor;
}

void __model_close_source(Source *source) {
    source_open(source, NULL, 0);
    source->is_open = 0;
}

void __model_advance(Source *source, long long count) {
    if (!__model_input_is_finite())
        return;
    if (count >= LAST_POSITION - source->position || count < -source->position)
        __dwindle_give_up();
    source->position += count;
}

void __model_seek(Source *source, long long offset, int origin) {
#ifdef SCANS_STREAMS
    if (origin == SEEK_CUR) /* a scan takes an unknown number of bytes */
        __dwindle_give_up();
#endif
    if (origin != SEEK_SET && origin != SEEK_CUR)
        __dwindle_give_up();
    long long before = source->position;
    source->position = origin == SEEK_SET ? 0 : before;
    __model_advance(source, offset);
    source->has_ended = source->has_ended && source->position >= before;
    source->is_at_end = 0;
}

#ifdef HAS_ERRNO
static int NAMED_INPUT(EAGAIN)(void) {
    return __dwindle_input_int(0, 1);
}

static int NAMED_INPUT(EINTR)(void) {
    return __dwindle_input_int(0, 1);
}
#endif

/* A run is interrupted only a few times, which keeps it within `fair-retries`. */
void __model_fail(void) {
#ifdef HAS_ERRNO
    static int interruptions_left = 2;
    errno = NAMED_INPUT(EAGAIN)() ? EAGAIN : EIO;
    if (errno == EIO && interruptions_left && NAMED_INPUT(EINTR)()) {
        interruptions_left--;
        errno = EINTR;
    }
#endif
}

void __model_end(Source *source) {
    source->has_ended = __model_input_is_finite();
#ifdef ASKS_INDICATORS
    source->is_at_end = 1;
#endif
}

#if defined ASKS_INDICATORS || defined HAS_ERRNO
static int NAMED_INPUT(ferror)(void) {
    return __dwindle_input_int(0, 1);
}
#define READ_FAILS() NAMED_INPUT(ferror)()
#else
#define READ_FAILS() 0
#endif

void __model_fall_short(Source *source) {
    if (HAS_MORE(source) && READ_FAILS()) {
        source->has_failed = 1;
        __model_fail();
    } else {
        __model_end(source);
    }
}

int __model_next_byte(FILE *stream) {
#ifdef READS_OWN_OUTPUT
    __dwindle_give_up();
#endif
    Source *source = __model_source(stream, STREAM_DESCRIPTOR);
    int c = __dwindle_input_int(EOF, HAS_MORE(source) ? 255 : EOF);
    if (c == EOF)
        __model_fall_short(source);
    else
        __model_advance(source, 1);
    return c;
}
