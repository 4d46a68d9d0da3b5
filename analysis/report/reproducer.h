/* A C file that includes the user's and makes it hang. docs/reproducers.md describes it. */
#ifndef DWINDLE_REPORT_REPRODUCER_H
#define DWINDLE_REPORT_REPRODUCER_H

#include "model/result.h"

/* What the first line of each such file starts with. */
#define REPRODUCER_MARK "/* Dwindle's reproducer for "

/* All is NULL for a result that is no hang of its own. */
typedef struct {
    const char *obstacle; /* why there is none, in words; or else: */
    const char *flags;    /* for the compiler, as a shell reads them */
    const char *others;   /* likewise, the files to compile after it */
    const char *text;     /* what follows the first comment */
} Reproducer;

/* Whether the result is a run of C that stays in the goal for ever, perhaps under conditions. */
bool reproducer_is_due(const Result *result);
/* `source` is the absolute path of the C file. `flags` and `linked_files` are those of the result's
 * Code, with their paths made absolute. */
Reproducer reproducer_of(Arena *arena, const Result *result, const char *source, Strings flags,
                         Strings linked_files);
/* The whole file, to be kept at `path`, for the goal at that line of `goal_file`. */
const char *reproducer_file(Arena *arena, const Reproducer *self, const char *path,
                            const char *goal_file, int line);
/* The path that such a file includes, or NULL if `text` does not begin like one. */
const char *reproducer_source(Arena *arena, const char *text);

#endif
