#include "base/text.h"

#include "base/array.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

static char *extend(Text *self, size_t length) {
    if (length >= INT_MAX)
        exit_out_of_memory();
    self->bytes =
        array_reserve(self->arena, self->bytes, self->length, (int)length + 1, &self->capacity, 1);
    char *end = self->bytes + self->length;
    self->length += (int)length;
    self->bytes[self->length] = '\0';
    return end;
}

void text_add_bytes(Text *self, const char *bytes, size_t length) {
    if (length)
        memcpy(extend(self, length), bytes, length);
}

void text_add(Text *self, const char *string) {
    text_add_bytes(self, string, strlen(string));
}

void text_format(Text *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    (void)vsnprintf(extend(self, length), length + 1, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *self) {
    return self->bytes ? self->bytes : "";
}
