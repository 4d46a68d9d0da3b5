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

cJSON *position_write(const Source *source, Encoding encoding, int offset) {
    int line = source_line(source, offset);
    int end = source_line_span(source, line).end;
    int units = 0;
    for (int at = source->line_starts.items[line - 1]; at < offset && at < end;) {
        int size = character_size(source, at);
        units += units_of(encoding, size);
        at += size;
    }
    cJSON *position = cJSON_CreateObject();
    cJSON_AddNumberToObject(position, "line", line - 1);
    cJSON_AddNumberToObject(position, "character", units);
    return position;
}

cJSON *range_write(const Source *source, Encoding encoding, Span span) {
    cJSON *range = cJSON_CreateObject();
    cJSON_AddItemToObject(range, "start", position_write(source, encoding, span.start));
    cJSON_AddItemToObject(range, "end", position_write(source, encoding, span.end));
    return range;
}
