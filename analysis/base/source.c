#include "base/source.h"

#include "base/text.h"

#include <string.h>

bool spans_cover(Spans self, int offset) {
    ARRAY_EACH (span, self)
        if (span->start <= offset && offset < span->end)
            return true;
    return false;
}

Source source_new(Arena *arena, const char *bytes, int length) {
    Source self = {.bytes = bytes, .length = length};
    ARRAY_PUSH(arena, &self.line_starts, 0);
    for (int i = 0; i < length; i++)
        if (bytes[i] == '\n' || (bytes[i] == '\r' && (i + 1 == length || bytes[i + 1] != '\n')))
            ARRAY_PUSH(arena, &self.line_starts, i + 1);
    return self;
}

int source_line(const Source *self, int offset) {
    int low = 0;
    int high = self->line_starts.count;
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        if (self->line_starts.items[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return low + 1;
}

Span source_line_span(const Source *self, int line) {
    Span span = {self->line_starts.items[line - 1],
                 line < self->line_starts.count ? self->line_starts.items[line] : self->length};
    if (line == 1 && span.end >= 3 && memcmp(self->bytes, "\xEF\xBB\xBF", 3) == 0)
        span.start = 3;
    while (span.end > span.start &&
           (self->bytes[span.end - 1] == '\n' || self->bytes[span.end - 1] == '\r'))
        span.end--;
    return span;
}

Position source_position(const Source *self, int offset) {
    Position position = {source_line(self, offset), 1};
    int at = source_line_span(self, position.line).start;
    for (; at < offset && at < self->length; position.column++) {
        int length = utf8_length(self->bytes + at, self->length - at);
        at += length ? length : 1;
    }
    return position;
}

bool source_is_utf16(const Source *self) {
    return self->length >= 2 &&
           (memcmp(self->bytes, "\xFF\xFE", 2) == 0 || memcmp(self->bytes, "\xFE\xFF", 2) == 0);
}

/* Table 3-7 of the Unicode standard: no overlong forms, no surrogates, nothing past U+10FFFF. */
int utf8_length(const char *bytes, int available) {
    const unsigned char *at = (const unsigned char *)bytes;
    if (available < 1)
        return 0;
    if (at[0] < 0x80)
        return 1;
    if (at[0] < 0xC2 || at[0] > 0xF4)
        return 0;
    int length = 2 + (at[0] >= 0xE0) + (at[0] >= 0xF0);
    if (length > available)
        return 0;
    for (int i = 1; i < length; i++)
        if ((at[i] & 0xC0) != 0x80)
            return 0;
    bool overlong = (at[0] == 0xE0 && at[1] < 0xA0) || (at[0] == 0xF0 && at[1] < 0x90);
    bool excluded = (at[0] == 0xED && at[1] > 0x9F) || (at[0] == 0xF4 && at[1] > 0x8F);
    return overlong || excluded ? 0 : length;
}

int utf8_decode(const char *bytes, int length) {
    int code = bytes[0] & (length == 1 ? 0x7F : 0xFF >> (length + 1));
    for (int i = 1; i < length; i++)
        code = code << 6 | (bytes[i] & 0x3F);
    return code;
}

int white_space_length(const char *bytes, int available) {
    if (available >= 2 && memcmp(bytes, "\xC2\xA0", 2) == 0)
        return 2;
    return available >= 1 && (*bytes == ' ' || (*bytes >= '\t' && *bytes <= '\r'));
}

const char *utf8_repair(Arena *arena, const char *bytes, int length) {
    Text text = {.arena = arena};
    for (int at = 0; at < length;) {
        unsigned char byte = (unsigned char)bytes[at];
        int size = utf8_length(bytes + at, length - at);
        if (byte == 0)
            text_add(&text, "\xEF\xBF\xBD");
        else if (size == 0)
            text_format(&text, "%c%c", 0xC0 | byte >> 6, 0x80 | (byte & 0x3F));
        else
            text_add_bytes(&text, bytes + at, (size_t)size);
        at += size ? size : 1;
    }
    return text_string(&text);
}
