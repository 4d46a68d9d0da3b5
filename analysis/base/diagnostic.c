#include "base/diagnostic.h"

#include <stdlib.h>
#include <string.h>

Diagnostic *diagnostics_add(Arena *arena, Diagnostics *self, Severity severity, const char *code,
                            Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(arena, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(arena, self,
               (Diagnostic){.severity = severity,
                            .code = code,
                            .span = span,
                            .message = utf8_repair(arena, message, (int)strlen(message))});
    return &ARRAY_LAST(*self);
}

bool diagnostics_refuse_encoding(Arena *arena, Diagnostics *self, const Source *source) {
    if (!source_is_utf16(source))
        return false;
    diagnostics_add(arena, self, SEVERITY_ERROR, "encoding", (Span){0, 2},
                    "the file is in UTF-16; save it as UTF-8");
    return true;
}

bool diagnostics_have_error(const Diagnostics *self) {
    ARRAY_EACH (diagnostic, *self)
        if (diagnostic->severity == SEVERITY_ERROR)
            return true;
    return false;
}

static int compare_diagnostics(const void *left, const void *right) {
    const Diagnostic *a = left;
    const Diagnostic *b = right;
    if (a->span.start != b->span.start)
        return a->span.start - b->span.start;
    if (a->severity != b->severity)
        return (int)a->severity - (int)b->severity;
    int order = strcmp(a->code, b->code);
    return order ? order : strcmp(a->message, b->message);
}

void diagnostics_sort(Diagnostics *self) {
    if (self->count > 1)
        qsort(self->items, (size_t)self->count, sizeof *self->items, compare_diagnostics);
}

const char *severity_name(Severity severity) {
    static const char *const names[] = {"error", "warning", "note"};
    return names[severity];
}
