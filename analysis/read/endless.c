#include "read/endless.h"

#include "read/annotations.h"

#include <ctype.h>
#include <string.h>

static const char *after_blanks(const char *text) {
    return text + strspn(text, " \t\r\n@");
}

/* What follows the word at the start of `text`, or NULL if it is not there. */
static const char *after_word(const char *text, const char *word) {
    text = after_blanks(text);
    size_t length = strlen(word);
    return !strncmp(text, word, length) &&
                   !(isalnum((unsigned char)text[length]) || text[length] == '_')
               ? text + length
               : NULL;
}

/* The loop that follows the annotation, or else the last one that begins on its line. */
static ProgramLoop *annotated_loop(Program *program, const Source *source, Annotation annotation) {
    int next = annotation_next_code(source, annotation);
    ProgramLoop *on_line = NULL;
    ARRAY_EACH (loop, program->loops) {
        if (loop->span.start < annotation.text.start &&
            source_line(source, loop->span.start) == source_line(source, annotation.text.start))
            on_line = loop;
        else if (loop->span.start == next && !on_line)
            return loop;
    }
    return on_line;
}

void endless_read(Arena *arena, const Source *source, Program *program) {
    if (!memmem(source->bytes, (size_t)source->length, "endless", strlen("endless")))
        return;
    bool has_error = diagnostics_have_error(&program->diagnostics);
    Annotations annotations = annotations_find(arena, source);
    ARRAY_EACH (annotation, annotations) {
        Span span = annotation->text;
        const char *text =
            arena_string(arena, source->bytes + span.start, (size_t)(span.end - span.start));
        const char *rest = after_word(text, "loop");
        if (!rest || !after_word(rest, "endless"))
            continue;
        ProgramLoop *loop = annotated_loop(program, source, *annotation);
        if (loop)
            loop->is_endless = true;
        else if (!has_error) /* an error may have cost the loop */
            diagnostics_add(
                arena, &program->diagnostics, SEVERITY_WARNING, "no-loop", span,
                "no loop follows this annotation; put it just before the loop's keyword");
    }
}
