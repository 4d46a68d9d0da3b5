#include "cli/certificates.h"

#include "cli/console.h"
#include "cli/files.h"
#include "report/smtlib.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_PART = 100, LONGEST_PREAMBLE = 8192 };

static const char ending[] = ".smt2";

static void report_error(Arena *arena, const char *what, const char *path) {
    const char *cause = strerror(errno);
    console_error(arena,
                  arena_format(arena, "cannot %s %s: %s", what, words_code(arena, path), cause));
}

static void list_earlier(Certificates *self) {
    DIR *folder = opendir(self->folder);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        const char *dot = strrchr(entry->d_name, '.');
        if (dot && !strcmp(dot, ending))
            ARRAY_PUSH(self->arena, &self->earlier,
                       arena_string(self->arena, entry->d_name, (size_t)(dot - entry->d_name)));
    }
    if (folder)
        closedir(folder);
}

bool certificates_prepare(Certificates *self) {
    if (!folder_create(self->arena, self->folder)) {
        report_error(self->arena, "write certificates to", self->folder);
        return false;
    }
    list_earlier(self);
    return true;
}

static const char *path_of(const Certificates *self, const char *name) {
    const char *slash = self->folder[strlen(self->folder) - 1] == '/' ? "" : "/";
    return arena_format(self->arena, "%s%s%s%s", self->folder, slash, name, ending);
}

/* The input's whole name stays in it, so that a certificate never replaces an input. */
static const char *prefix(Arena *arena, const Subject *subject) {
    const char *path = subject->path;
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    return arena_format(arena, "%.*s.", LONGEST_PART, strcmp(path, "-") == 0 ? "stdin" : name);
}

static const char *stem(Arena *arena, const Subject *subject, Goal goal) {
    const char *part = "termination";
    if (goal.kind == GOAL_LOOP)
        part = arena_format(arena, "loop-%d", source_line(&subject->source, goal.span.start));
    else if (goal.kind == GOAL_LTL)
        part = goal.name ? arena_format(arena, "ltl-%s", goal.name) : "ltl";
    return arena_format(arena, "%s%.*s", prefix(arena, subject), LONGEST_PART, part);
}

const char *certificates_write(Certificates *self, const Finding *finding) {
    Arena *arena = self->arena;
    const char *first = stem(arena, finding->subject, finding->question->goal);
    const char *name = first;
    for (int copy = 2; dictionary_get(&self->names, name, strlen(name)); copy++)
        name = arena_format(arena, "%s.%d", first, copy);
    dictionary_put(arena, &self->names, name, strlen(name), self);
    const char *path = path_of(self, name);
    if (file_write(path, finding->answer->certificate))
        return path;
    report_error(arena, "write the certificate", path);
    return NULL;
}

bool certificates_miss(const Certificates *self, const Finding *finding) {
    Verdict verdict = finding->answer->verdict;
    return self->folder && finding->subject->kind == FILE_C && !finding->answer->certificate &&
           (verdict == VERDICT_PROVED || verdict == VERDICT_REFUTED);
}

void certificates_excuse(const Certificates *self, const Finding *finding) {
    const Subject *subject = finding->subject;
    console_note(self->arena,
                 arena_format(self->arena,
                              "line %d of %s has no certificate, since its verdict comes from "
                              "running the program",
                              source_line(&subject->source, finding->question->goal.span.start),
                              words_code(self->arena, subject->path)));
}

static bool begins_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

/* Whether this run has asked for the goal of that name, or would have if it were still there.
 * `part` is what follows the prefix. */
static bool was_asked(Arena *arena, const Subject *subject, const char *name, const char *part) {
    static const char *const kinds[] = {
        [GOAL_TERMINATION] = "termination", [GOAL_LOOP] = "loop-", [GOAL_LTL] = "ltl"};
    if (subject_has_error(subject))
        return true;
    if (subject->property)
        return begins_with(part, "ltl-property");
    ARRAY_EACH (question, subject->outline.questions) {
        const char *asked = stem(arena, subject, question->goal);
        if (begins_with(name, asked) && strchr(".", name[strlen(asked)]))
            return true;
    }
    return begins_with(part, kinds[subject->outline.chosen]);
}

/* A certificate starts with "; PATH:LINE: ". Inputs in other folders may have the same name. */
static bool is_certificate_of(Arena *arena, const char *path, const Subject *subject) {
    struct stat status;
    FILE *file = lstat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "r") : NULL;
    if (!file)
        return false;
    char *start = ARENA_NEW(arena, char, LONGEST_PREAMBLE + 1);
    size_t length = fread(start, 1, LONGEST_PREAMBLE, file);
    (void)fclose(file);
    if (!length || !begins_with(start, "; ") || !strstr(start, SMTLIB_PREAMBLE))
        return false;
    char *colon = strchr(start, ':');
    while (colon && !isdigit((unsigned char)colon[1]))
        colon = strchr(colon + 1, ':');
    if (colon)
        *colon = '\0';
    struct stat ours;
    return stat(start + strlen("; "), &status) != 0 ||
           (stat(subject->path, &ours) == 0 && ours.st_dev == status.st_dev &&
            ours.st_ino == status.st_ino);
}

bool certificates_remove_stale(Certificates *self, const Subject *subject) {
    Arena *scratch = arena_new();
    const char *start = prefix(scratch, subject);
    bool are_removed = true;
    ARRAY_EACH (name, self->earlier) {
        if (!begins_with(*name, start) || dictionary_get(&self->names, *name, strlen(*name)) ||
            !was_asked(scratch, subject, *name, *name + strlen(start)))
            continue;
        const char *path = path_of(self, *name);
        if (is_certificate_of(scratch, path, subject) && unlink(path) != 0) {
            report_error(scratch, "remove the outdated certificate", path);
            are_removed = false;
        }
    }
    arena_delete(scratch);
    return are_removed;
}
