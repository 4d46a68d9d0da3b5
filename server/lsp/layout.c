/* Formatting. It rewrites the blanks between lexemes, so comments and line endings stay. */
#include "lsp/editing.h"

#include <string.h>

typedef struct {
    const View *view;
    bool *is_kept; /* by line number */
    Replacements replacements;
} Layout;

static void keep_lines(Layout *self, Span span) {
    const Source *source = self->view->source;
    int last = source_line(source, span.end > span.start ? span.end - 1 : span.start);
    for (int line = source_line(source, span.start); line <= last; line++)
        self->is_kept[line] = true;
}

/* A fault in a `#@ rank` line is only a warning. */
static void keep_faulty_lines(Layout *self) {
    const View *view = self->view;
    ARRAY_EACH (diagnostic, view->buffer->revision->syntax.diagnostics)
        if (diagnostic->severity == SEVERITY_ERROR)
            keep_lines(self, diagnostic->span);
    const Source *source = view->source;
    bool *has_warning = ARENA_NEW(view->arena, bool, source->line_starts.count + 1);
    ARRAY_EACH (diagnostic, view->buffer->revision->syntax.diagnostics)
        has_warning[source_line(source, diagnostic->span.start)] = true;
    ARRAY_EACH (lexeme, view->lexemes)
        if (lexeme->is_unread || (lexeme->kind == LEXEME_SETTING &&
                                  has_warning[source_line(source, lexeme->span.start)]))
            keep_lines(self, lexeme->span);
}

static void replace(Layout *self, Span span, const char *text) {
    if (!self->is_kept[source_line(self->view->source, span.start)] &&
        !view_spells(self->view, span, text))
        ARRAY_PUSH(self->view->arena, &self->replacements, (Replacement){span, text});
}

/* Between the tokens of a property there may also be comments and `@`. */
static bool is_blank(const Source *source, Span span) {
    for (int at = span.start; at < span.end; at++)
        if (source->bytes[at] == '/' || source->bytes[at] == '@')
            return false;
    return true;
}

/* Of the blanks from the end of one line's text to the start of another's, keeps the first line
 * break and at most `blank_lines` more. */
static void tidy_lines(Layout *self, Span gap, int blank_lines) {
    const Source *source = self->view->source;
    const int *starts = source->line_starts.items;
    int first = source_line(source, gap.start);
    int last = source_line(source, gap.end);
    replace(self, (Span){gap.start, source_line_span(source, first).end}, "");
    for (int line = first + 1; line < last; line++) {
        bool stays = line - first <= blank_lines;
        replace(self,
                stays ? source_line_span(source, line) : (Span){starts[line - 1], starts[line]},
                "");
    }
    replace(self, (Span){starts[last - 1], gap.end}, "");
}

static void tidy_start(Layout *self) {
    Span gap = {source_line_span(self->view->source, 1).start,
                self->view->lexemes.items->span.start};
    int line = source_line(self->view->source, gap.end);
    if (self->is_kept[line])
        gap.end = source_line_span(self->view->source, line).start;
    replace(self, gap, "");
}

/* The text ends in one line break, like that of its first line. */
static void tidy_end(Layout *self) {
    const Source *source = self->view->source;
    Span gap = {ARRAY_LAST(self->view->lexemes).span.end, source->length};
    if (source_line(source, gap.start) < source->line_starts.count)
        tidy_lines(self, gap, 0);
    else if (source->line_starts.count == 1)
        replace(self, gap, "\n");
    else
        replace(self, gap,
                view_text(self->view,
                          (Span){source_line_span(source, 1).end, source->line_starts.items[1]}));
}

static bool ends_in_open_block(const View *view) {
    const Lexeme *last = &ARRAY_LAST(view->lexemes);
    return view_is_block_comment(view, last) && view_is_open_comment(view, last);
}

Replacements view_format(const View *self) {
    const Source *source = self->source;
    Layout layout = {self, ARENA_NEW(self->arena, bool, source->line_starts.count + 1), {0}};
    bool owns_lines = self->editing->owns_lines && self->lexemes.count;
    keep_faulty_lines(&layout);
    if (owns_lines)
        tidy_start(&layout);
    for (int i = 1; i < self->lexemes.count; i++) {
        const Lexeme *lexeme = &self->lexemes.items[i];
        Span gap = {lexeme[-1].span.end, lexeme->span.start};
        bool is_one_line = source_line(source, gap.start) == source_line(source, gap.end);
        if (!is_one_line && owns_lines)
            tidy_lines(&layout, gap, 1);
        else if (is_one_line && lexeme->spacing != SPACING_AS_WRITTEN && is_blank(source, gap))
            replace(&layout, gap, lexeme->spacing == SPACING_ONE ? " " : "");
    }
    if (owns_lines && !ends_in_open_block(self))
        tidy_end(&layout);
    return layout.replacements;
}
