#include "lsp/framing.h"

#include "base/arena.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char LENGTH_FIELD[] = "Content-Length:";
enum { LENGTH_FIELD_SIZE = sizeof LENGTH_FIELD - 1, LONGEST_LENGTH = 18 };

void framing_feed(Framing *self, const char *bytes, size_t length) {
    if (self->start == self->end)
        framing_free(self);
    if (self->start) {
        memmove(self->bytes, self->bytes + self->start, self->end - self->start);
        self->end -= self->start;
        self->start = 0;
    }
    if (self->end + length >= self->capacity) {
        self->capacity = 2 * (self->end + length) + 1;
        char *moved = realloc(self->bytes, self->capacity);
        if (!moved)
            exit_out_of_memory();
        self->bytes = moved;
    }
    memcpy(self->bytes + self->end, bytes, length);
    self->end += length;
}

void framing_free(Framing *self) {
    free(self->bytes);
    *self = (Framing){.to_skip = self->to_skip, .is_lost = self->is_lost};
}

bool framing_is_inside_message(const Framing *self) {
    return self->to_skip || (!self->is_lost && self->start < self->end);
}

static bool is_length_field(const char *at, const char *end) {
    return end - at >= LENGTH_FIELD_SIZE && strncasecmp(at, LENGTH_FIELD, LENGTH_FIELD_SIZE) == 0;
}

/* Drops what cannot start a message. */
static void skip_to_header(Framing *self) {
    size_t available = self->end - self->start;
    size_t skipped = self->to_skip < available ? (size_t)self->to_skip : available;
    self->start += skipped;
    self->to_skip -= skipped;
    while (self->is_lost && self->end - self->start >= LENGTH_FIELD_SIZE) {
        if (is_length_field(self->bytes + self->start, self->bytes + self->end))
            self->is_lost = false;
        else
            self->start++;
    }
    while (self->start < self->end && isspace((unsigned char)self->bytes[self->start]))
        self->start++;
}

/* The number between `at` and `end`, or -1. */
static int64_t read_length(const char *at, const char *end) {
    while (at < end && isblank((unsigned char)*at))
        at++;
    while (at < end && isspace((unsigned char)end[-1]))
        end--;
    if (at == end || end - at > LONGEST_LENGTH)
        return -1;
    int64_t length = 0;
    for (; at < end; at++) {
        if (!isdigit((unsigned char)*at))
            return -1;
        length = 10 * length + (*at - '0');
    }
    return length;
}

static bool is_header_line(const char *at, const char *end) {
    while (at < end && (isalnum((unsigned char)*at) || *at == '-'))
        at++;
    return at < end && *at == ':';
}

static bool lose_track(Framing *self, Frame *frame, const char *fault) {
    self->start++;
    self->is_lost = true;
    *frame = (Frame){.fault = fault};
    return true;
}

static bool take_body(Framing *self, Frame *frame, const char *body, int64_t length) {
    size_t start = (size_t)(body - self->bytes);
    if (length < 0)
        return lose_track(self, frame, "The message has no valid Content-Length.");
    if (length > MESSAGE_SIZE_LIMIT) {
        self->start = start;
        self->to_skip = (uint64_t)length;
        *frame = (Frame){.fault = "The message is over the size limit of 64 MB."};
        return true;
    }
    if (self->end - start < (size_t)length)
        return false;
    self->start = start + (size_t)length;
    *frame = (Frame){.body = body, .length = (size_t)length};
    return true;
}

bool framing_next(Framing *self, Frame *frame) {
    skip_to_header(self);
    if (self->is_lost || self->start == self->end)
        return false;
    size_t available = self->end - self->start;
    const char *line = self->bytes + self->start;
    const char *end = line + (available < HEADER_SIZE_LIMIT ? available : HEADER_SIZE_LIMIT);
    int64_t length = -1;
    for (const char *stop; (stop = memchr(line, '\n', (size_t)(end - line))); line = stop + 1) {
        if (stop == line || (stop == line + 1 && *line == '\r'))
            return take_body(self, frame, stop + 1, length);
        if (!is_header_line(line, stop))
            return lose_track(self, frame, "The message does not start with a valid header.");
        if (is_length_field(line, stop))
            length = read_length(line + LENGTH_FIELD_SIZE, stop);
    }
    return available >= HEADER_SIZE_LIMIT &&
           lose_track(self, frame, "The message's header is over the size limit of 8 KB.");
}
