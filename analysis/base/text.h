/* A string under construction. Start one with `Text text = {.arena = arena};`. */
#ifndef DWINDLE_BASE_TEXT_H
#define DWINDLE_BASE_TEXT_H

#include "base/arena.h"

typedef struct {
    Arena *arena;
    char *bytes;
    int length;
    int capacity;
} Text;

void text_add(Text *self, const char *string);
void text_add_bytes(Text *self, const char *bytes, size_t length);
void text_format(Text *self, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The text so far, NUL-terminated. Adding more may change it. */
const char *text_string(const Text *self);

#endif
