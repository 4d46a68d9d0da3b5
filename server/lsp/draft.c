#include "lsp/draft.h"

#include <string.h>

Draft draft_new(void) {
    Draft self = {.arena = arena_new(), .edits_arena = arena_new()};
    self.source =
        source_new(self.arena, array_reserve(self.arena, NULL, 0, 1, &self.capacity, 1), 0);
    return self;
}

void draft_free(Draft *self) {
    arena_delete(self->arena);
    arena_delete(self->edits_arena);
}

void draft_forget_edits(Draft *self) {
    arena_delete(self->edits_arena);
    self->edits_arena = arena_new();
    memset(&self->edits, 0, sizeof self->edits);
}

/* The smallest edit with the effect of replacing `span` of `old` by `length` new bytes. */
static Edit narrowed(const char *old, Span span, const char *bytes, int length) {
    while (span.start < span.end && length && old[span.start] == *bytes) {
        span.start++;
        bytes++;
        length--;
    }
    while (span.start < span.end && length && old[span.end - 1] == bytes[length - 1]) {
        span.end--;
        length--;
    }
    return (Edit){span, length};
}

static int growth_of(Edit edit) {
    return edit.length - (edit.replaced.end - edit.replaced.start);
}

static bool starts_line(const Source *source, int offset) {
    char before = source->bytes[offset - 1];
    return before == '\n' ||
           (before == '\r' && (offset == source->length || source->bytes[offset] != '\n'));
}

/* Whether a line starts at an offset depends on the bytes on both sides of it, so the offsets at
 * both ends of the edit are looked at again. */
static void update_lines(Draft *self, Edit edit) {
    Ints *starts = &self->source.line_starts;
    int first = edit.replaced.start ? edit.replaced.start : 1;
    int last = edit.replaced.start + edit.length;
    int head = source_line(&self->source, first - 1);
    int tail = source_line(&self->source, edit.replaced.end);
    int tail_count = starts->count - tail;
    int added = 0;
    for (int offset = first; offset <= last; offset++)
        added += starts_line(&self->source, offset);
    starts->items = array_reserve(self->arena, starts->items, starts->count, added,
                                  &starts->capacity, sizeof(int));
    memmove(starts->items + head + added, starts->items + tail, (size_t)tail_count * sizeof(int));
    starts->count = head + added + tail_count;
    for (int offset = first; offset <= last; offset++)
        if (starts_line(&self->source, offset))
            starts->items[head++] = offset;
    for (; head < starts->count; head++)
        starts->items[head] += growth_of(edit);
}

bool draft_replace(Draft *self, Span span, const char *bytes, int length) {
    Source *source = &self->source;
    Edit edit = narrowed(source->bytes, span, bytes, length);
    if (source->length + growth_of(edit) > DRAFT_SIZE_LIMIT)
        return false;
    char *text = array_reserve(self->arena, (char *)source->bytes, source->length, growth_of(edit),
                               &self->capacity, 1);
    memmove(text + span.start + length, text + span.end, (size_t)(source->length - span.end));
    memcpy(text + span.start, bytes, (size_t)length);
    source->bytes = text;
    source->length += growth_of(edit);
    update_lines(self, edit);
    ARRAY_PUSH(self->edits_arena, &self->edits, edit);
    return true;
}

bool draft_follow(const Draft *self, Span *span) {
    ARRAY_EACH (edit, self->edits) {
        if (edit->replaced.end <= span->start)
            *span = (Span){span->start + growth_of(*edit), span->end + growth_of(*edit)};
        else if (edit->replaced.start < span->end)
            return false;
    }
    return true;
}

/* For tree-sitter only LF ends a line. */
static TSPoint point_after(TSPoint point, const char *bytes, int length) {
    const char *end = bytes + length;
    for (const char *stop; (stop = memchr(bytes, '\n', (size_t)(end - bytes))); bytes = stop + 1)
        point = (TSPoint){point.row + 1, 0};
    point.column += (uint32_t)(end - bytes);
    return point;
}

TSInputEdit tree_edit_between(const Source *before, const Source *after) {
    Edit edit = narrowed(before->bytes, (Span){0, before->length}, after->bytes, after->length);
    Span old = edit.replaced;
    /* Whole characters only: the lexer has read the one before the edit to its end. */
    for (int i = 0; i < 3 && old.start && (before->bytes[old.start - 1] & 0x80); i++) {
        old.start--;
        edit.length++;
    }
    TSPoint start = point_after((TSPoint){0, 0}, before->bytes, old.start);
    return (TSInputEdit){
        .start_byte = (uint32_t)old.start,
        .old_end_byte = (uint32_t)old.end,
        .new_end_byte = (uint32_t)(old.start + edit.length),
        .start_point = start,
        .old_end_point = point_after(start, before->bytes + old.start, old.end - old.start),
        .new_end_point = point_after(start, after->bytes + old.start, edit.length),
    };
}
