/* Diagnostics as a compiler prints them. */
#include "report/terminal.h"

#include <string.h>

/* Of a longer line, only a window of bytes around the place is shown. */
enum { TAB_WIDTH = 8, WIDEST_LINE = 120, BYTES_BEFORE = 40 };

static int character_start(const Source *source, int at, int least) {
    while (at > least && (source->bytes[at] & 0xC0) == 0x80)
        at--;
    return at;
}

static Span window_around(const Source *source, Span line, int place) {
    Span window = line;
    if (line.end - line.start > WIDEST_LINE && place - line.start > BYTES_BEFORE)
        window.start = character_start(source, place - BYTES_BEFORE, place - BYTES_BEFORE - 3);
    if (line.end - window.start > WIDEST_LINE)
        window.end = character_start(source, window.start + WIDEST_LINE, place + 1);
    window.start = window.start < line.start ? line.start : window.start;
    return window;
}

typedef struct {
    Text code;
    int caret; /* the column of the span's start */
    int end;   /* and of its end */
} Excerpt;

static Excerpt excerpt(Arena *arena, const Source *source, Span span) {
    Span line = source_line_span(source, source_line(source, span.start));
    Span window = window_around(source, line, span.start < line.end ? span.start : line.end);
    Excerpt self = {.code = {.arena = arena}};
    int column = window.start > line.start;
    text_add(&self.code, column ? "…" : "");
    for (int at = window.start; at < window.end;) {
        int size = utf8_length(source->bytes + at, window.end - at);
        size = size ? size : 1;
        const char *character = source->bytes[at] == '\t'
                                    ? arena_format(arena, "%*s", TAB_WIDTH - column % TAB_WIDTH, "")
                                    : printable(arena, source->bytes + at, size);
        text_add(&self.code, character);
        column += terminal_width(character);
        self.caret = at < span.start ? column : self.caret;
        self.end = at < span.end ? column : self.end;
        at += size;
    }
    text_add(&self.code, window.end < line.end ? "…" : "");
    return self;
}

static void add_source_line(Text *text, TextStyle style, const char *ink, const Source *source,
                            const Diagnostic *diagnostic) {
    Arena *arena = text->arena;
    Excerpt shown = excerpt(arena, source, diagnostic->span);
    const char *number = arena_format(arena, "%5d |", source_line(source, diagnostic->span.start));
    const char *margin = arena_format(arena, "%*s", (int)strlen(number), "|");
    terminal_paint(text, style, INK_FAINT, number);
    text_format(text, "%s%s\n", shown.code.length ? " " : "", text_string(&shown.code));

    int length = shown.end > shown.caret ? shown.end - shown.caret : 1;
    char *underline = memset(arena_alloc(arena, (size_t)length + 1, 1), '~', (size_t)length);
    underline[0] = '^';
    terminal_paint(text, style, INK_FAINT, margin);
    text_format(text, " %*s", shown.caret, "");
    terminal_paint(text, style, ink, underline);
    text_add(text, "\n");
    ARRAY_EACH (fix, diagnostic->fixes) {
        terminal_paint(text, style, INK_FAINT, margin);
        text_format(text, " fix: %s\n", terminal_words(arena, source, fix->title, style));
    }
}

static const char *const INKS[] = {
    [SEVERITY_ERROR] = INK_BAD, [SEVERITY_WARNING] = INK_DOUBT, [SEVERITY_NOTE] = INK_BOLD};

void terminal_diagnostic_line(Text *text, TextStyle style, const char *path, const Source *source,
                              const Diagnostic *diagnostic) {
    Arena *arena = text->arena;
    const char *ink = INKS[diagnostic->severity];
    const char *place = printable(arena, path, (int)strlen(path));
    if (span_is_set(diagnostic->span)) {
        Position position = source_position(source, diagnostic->span.start);
        place = arena_format(arena, "%s:%d:%d", place, position.line, position.column);
    }
    terminal_paint(text, style, INK_BOLD, arena_format(arena, "%s: ", place));
    terminal_paint(text, style, ink,
                   arena_format(arena, "%s:", severity_name(diagnostic->severity)));
    text_format(text, " %s ", terminal_words(arena, source, diagnostic->message, style));
    terminal_paint(text, style, INK_FAINT, arena_format(arena, "[%s]", diagnostic->code));
    text_add(text, "\n");
}

void terminal_diagnostic(Text *text, TextStyle style, const char *path, const Source *source,
                         const Diagnostic *diagnostic) {
    terminal_diagnostic_line(text, style, path, source, diagnostic);
    if (span_is_set(diagnostic->span))
        add_source_line(text, style, INKS[diagnostic->severity], source, diagnostic);
}
