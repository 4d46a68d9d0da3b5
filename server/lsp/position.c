#include "lsp/position.h"

#include "lsp/json.h"

#include <string.h>

static const char *const NAMES[] = {
    [ENCODING_UTF16] = "utf-16", [ENCODING_UTF8] = "utf-8", [ENCODING_UTF32] = "utf-32"};

Encoding encoding_choose(const cJSON *offered) {
    for (const cJSON *name = offered ? offered->child : NULL; name; name = name->next)
        for (Encoding known = ENCODING_UTF16; known <= ENCODING_UTF32; known++)
            if (cJSON_IsString(name) && strcmp(name->valuestring, NAMES[known]) == 0)
                return known;
    return ENCODING_UTF16;
}

const char *encoding_name(Encoding self) {
    return NAMES[self];
}

static int character_size(const Source *source, int offset) {
    if ((unsigned char)source->bytes[offset] < 0x80)
        return 1;
    int size = utf8_length(source->bytes + offset, source->length - offset);
    return size ? size : 1;
}

static int units_of(Encoding encoding, int size) {
    if (encoding == ENCODING_UTF8)
        return size;
    return encoding == ENCODING_UTF16 && size == 4 ? 2 : 1;
}

bool position_read(const Source *source, Encoding encoding, const cJSON *position, int *offset) {
    int line = 0;
    int units = 0;
    if (!json_int(position, "line", &line) || !json_int(position, "character", &units) ||
        line < 0 || units < 0)
        return false;
    if (line >= source->line_starts.count) {
        *offset = source->length;
        return true;
    }
    int end = source_line_span(source, line + 1).end;
    for (*offset = source->line_starts.items[line]; *offset < end;) {
        int size = character_size(source, *offset);
        units -= units_of(encoding, size);
        if (units < 0)
            break;
        *offset += size;
    }
    return true;
}

bool range_read(const Source *source, Encoding encoding, const cJSON *range, Span *span) {
    return position_read(source, encoding, json_get(range, "start"), &span->start) &&
           position_read(source, encoding, json_get(range, "end"), &span->end) &&
           span->start <= span->end;
}

Ruler ruler_new(const Source *source, Encoding encoding) {
    return (Ruler){.source = source, .encoding = encoding};
}

void ruler_move(Ruler *self, int offset) {
    int line = source_line(self->source, offset);
    if (line - 1 != self->line || offset < self->offset) {
        self->line = line - 1;
        self->offset = self->source->line_starts.items[self->line];
        self->units = 0;
    }
    int end = source_line_span(self->source, line).end;
    while (self->offset < offset && self->offset < end) {
        int size = character_size(self->source, self->offset);
        self->units += units_of(self->encoding, size);
        self->offset += size;
    }
}

static cJSON *ruler_position(Ruler *self, int offset) {
    ruler_move(self, offset);
    cJSON *position = cJSON_CreateObject();
    cJSON_AddNumberToObject(position, "line", self->line);
    cJSON_AddNumberToObject(position, "character", self->units);
    return position;
}

cJSON *ruler_range(Ruler *self, Span span) {
    cJSON *range = cJSON_CreateObject();
    cJSON_AddItemToObject(range, "start", ruler_position(self, span.start));
    Ruler ahead = *self;
    cJSON_AddItemToObject(range, "end", ruler_position(&ahead, span.end));
    return range;
}

cJSON *position_write(const Source *source, Encoding encoding, int offset) {
    Ruler ruler = ruler_new(source, encoding);
    return ruler_position(&ruler, offset);
}

cJSON *range_write(const Source *source, Encoding encoding, Span span) {
    Ruler ruler = ruler_new(source, encoding);
    return ruler_range(&ruler, span);
}
