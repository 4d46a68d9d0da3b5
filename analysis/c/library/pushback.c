/* ungetc. One character is followed, until something else reads or moves a stream. */
#include "c/library/models.h"

static enum { PUSHBACK_EMPTY, PUSHBACK_FULL, PUSHBACK_UNKNOWN } pushback_state;
static FILE *pushback_stream;
static int pushback_character;

void __model_forget_pushback(void) {
    pushback_state = pushback_state == PUSHBACK_EMPTY ? PUSHBACK_EMPTY : PUSHBACK_UNKNOWN;
}

void __model_need_no_pushback(void) {
    if (pushback_state != PUSHBACK_EMPTY)
        __dwindle_give_up();
}

int ungetc(int c, FILE *stream) {
    if (c == EOF)
        return EOF;
    if (pushback_state != PUSHBACK_EMPTY)
        __dwindle_give_up();
    USE_STREAM(stream);
    __model_source(stream, STREAM_DESCRIPTOR)->is_at_end = 0;
    pushback_state = PUSHBACK_FULL;
    pushback_stream = stream;
    return pushback_character = (unsigned char)c;
}

int SUMMARY(ungetc)(int c, FILE *stream) {
    USE_STREAM(stream);
    pushback_state = PUSHBACK_UNKNOWN;
    __ghost_give_back(c != EOF);
    return __dwindle_some_int(EOF, 255);
}

int __model_pop_character(FILE *stream) {
#ifdef SCANS_STREAMS
    if (pushback_state == PUSHBACK_EMPTY)
        return CHARACTER_AFTER_SCAN(stream);
#else
    if (pushback_state == PUSHBACK_EMPTY)
        return __model_next_byte(stream);
#endif
    if (pushback_state != PUSHBACK_FULL || stream != pushback_stream)
        __dwindle_give_up();
    pushback_state = PUSHBACK_EMPTY;
    return pushback_character;
}
