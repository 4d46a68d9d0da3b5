/* What is wrong with a user's text, and where. */
#ifndef DWINDLE_BASE_DIAGNOSTIC_H
#define DWINDLE_BASE_DIAGNOSTIC_H

#include "base/source.h"

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

/* A quick fix: replace `span` by `replacement`. */
typedef struct {
    const char *title;
    Span span;
    const char *replacement;
} Fix;

typedef struct {
    Severity severity;
    const char *code; /* stable, in kebab-case: "empty-path" */
    Span span;
    const char *message;
    ARRAY(Fix) fixes;
} Diagnostic;

typedef ARRAY(Diagnostic) Diagnostics;

/* Returns the new diagnostic, valid until the next one is added. */
Diagnostic *diagnostics_add(Arena *arena, Diagnostics *self, Severity severity, const char *code,
                            Span span, const char *format, ...)
    __attribute__((format(printf, 6, 7)));
/* Adds an error and returns true if the text is in an encoding that no reader takes. */
bool diagnostics_refuse_encoding(Arena *arena, Diagnostics *self, const Source *source);
bool diagnostics_have_error(const Diagnostics *self);
/* Orders by place, then by severity, code and message. */
void diagnostics_sort(Diagnostics *self);
const char *severity_name(Severity severity);

#endif
