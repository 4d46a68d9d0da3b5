#include "cli/certificates.h"

#include "cli/console.h"
#include "cli/files.h"

#include <errno.h>
#include <string.h>

enum { LONGEST_PART = 100 };

static void report_error(Arena *arena, const char *what, const char *path) {
    const char *cause = strerror(errno);
    console_error(
        arena, arena_format(arena, "cannot write %s %s: %s", what, words_code(arena, path), cause));
}

bool certificates_prepare(Certificates *self) {
    if (folder_create(self->arena, self->folder))
        return true;
    report_error(self->arena, "certificates to", self->folder);
    return false;
}

/* The input's whole name stays in it, so that a certificate never replaces an input. */
static const char *stem(Arena *arena, const Finding *finding) {
    const char *path = finding->subject->path;
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    name = strcmp(path, "-") == 0 ? "stdin" : name;
    Goal goal = finding->question->goal;
    const char *part = "termination";
    if (goal.kind == GOAL_LOOP)
        part =
            arena_format(arena, "loop-%d", source_line(&finding->subject->source, goal.span.start));
    else if (goal.kind == GOAL_LTL)
        part = goal.name ? arena_format(arena, "ltl-%s", goal.name) : "ltl";
    return arena_format(arena, "%.*s.%.*s", LONGEST_PART, name, LONGEST_PART, part);
}

const char *certificates_write(Certificates *self, const Finding *finding) {
    Arena *arena = self->arena;
    const char *first = stem(arena, finding);
    const char *name = first;
    for (int copy = 2; dictionary_get(&self->names, name, strlen(name)); copy++)
        name = arena_format(arena, "%s.%d", first, copy);
    dictionary_put(arena, &self->names, name, strlen(name), self);
    const char *slash = self->folder[strlen(self->folder) - 1] == '/' ? "" : "/";
    const char *path = arena_format(arena, "%s%s%s.smt2", self->folder, slash, name);
    if (file_write(path, finding->answer->certificate))
        return path;
    report_error(arena, "the certificate", path);
    return NULL;
}
