/* Cuts a stream of bytes into LSP messages: headers, an empty line, then a body of Content-Length
 * bytes. Does no I/O. After a fault it goes on at the next Content-Length. */
#ifndef DWINDLE_LSP_FRAMING_H
#define DWINDLE_LSP_FRAMING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MESSAGE_SIZE_LIMIT = 64 << 20, HEADER_SIZE_LIMIT = 8 << 10 };

/* All zeroes is the start of a stream. */
typedef struct {
    char *bytes;
    size_t start; /* of what is not yet taken */
    size_t end;
    size_t capacity;
    uint64_t to_skip; /* what is left of a body that is too large */
    bool is_lost;     /* looking for the next Content-Length */
} Framing;

typedef struct {
    const char *fault; /* in words; NULL if there is a body */
    const char *body;  /* valid until more bytes are fed */
    size_t length;
} Frame;

void framing_feed(Framing *self, const char *bytes, size_t length);
/* Takes the next message or fault; false if more bytes are needed. */
bool framing_next(Framing *self, Frame *frame);
/* Whether the stream would be cut short if it ended here. */
bool framing_is_inside_message(const Framing *self);
void framing_free(Framing *self);

#endif
