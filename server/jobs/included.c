#include "jobs/included.h"

#include "jobs/process.h"
#include "read/annotations.h"
#include "read/ltl/ltl.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_FILE = 64 << 20 };

/* The compiler's name for a file is relative to the folder that it is told to work in. */
static const char *shown_name(const Inclusion *file) {
    const char *name = file->name;
    struct stat named, real;
    if (stat(name, &named) != 0 || stat(file->path, &real) != 0 || named.st_dev != real.st_dev ||
        named.st_ino != real.st_ino)
        return file->path;
    while (!strncmp(name, "./", 2) && name[2] != '/' && name[2] != '-')
        name += 2;
    return name;
}

static bool mentions(const Source *source, Span span, const char *word) {
    for (int at = span.start; at + (int)strlen(word) <= span.end; at++)
        if (!strncasecmp(source->bytes + at, word, strlen(word)))
            return true;
    return false;
}

static void survey_text(Arena *arena, const Source *source, Included *self) {
    Diagnostics unmarked = {0};
    annotations_report_unmarked(arena, source, &unmarked);
    self->is_annotated = unmarked.count > 0;
    Annotations annotations = annotations_find(arena, source);
    ARRAY_EACH (annotation, annotations)
        self->is_annotated |= mentions(source, annotation->text, "loop") ||
                              mentions(source, annotation->text, "endless") ||
                              mentions(source, annotation->text, "variant");
    Properties properties =
        annotations.count ? ltl_read_annotations(arena, source) : (Properties){0};
    ARRAY_EACH (property, properties)
        self->property_count += !spans_cover(self->file.skipped, property->span.start);
}

IncludedFiles included_survey(Arena *arena, Inclusions inclusions) {
    IncludedFiles found = {0};
    ARRAY_EACH (inclusion, inclusions) {
        Included included = {.file = *inclusion};
        included.file.name = shown_name(inclusion);
        Text text = {.arena = arena_new()};
        int descriptor = open(inclusion->path, O_RDONLY | O_NONBLOCK);
        if (descriptor >= 0 && read_fully(descriptor, LARGEST_FILE, &text)) {
            Source source = source_new(text.arena, text_string(&text), text.length);
            survey_text(text.arena, &source, &included);
        } else {
            included.is_annotated = true; /* so it is opened again, and the fault is reported */
        }
        if (descriptor >= 0)
            close(descriptor);
        arena_delete(text.arena);
        if (inclusion->loops.count || included.is_annotated || included.property_count)
            ARRAY_PUSH(arena, &found, included);
    }
    return found;
}
