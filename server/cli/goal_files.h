/* The folders of `--certificate` and `--reproducer`, which get a file for each goal. */
#ifndef DWINDLE_CLI_GOAL_FILES_H
#define DWINDLE_CLI_GOAL_FILES_H

#include "base/dictionary.h"
#include "cli/output.h"

typedef enum { GOAL_FILE_CERTIFICATE, GOAL_FILE_REPRODUCER, GOAL_FILE_COUNT } GoalFileKind;

typedef struct {
    Arena *arena;
    GoalFileKind kind;
    const char *folder;
    Dictionary names; /* those that this run has used */
    Strings earlier;  /* the names, without their ending, that the folder had before */
} GoalFiles;

/* All report an error on standard error, and then return false or NULL. */
bool goal_files_prepare(GoalFiles *self);
/* The answer has a text of that kind. Returns the path of the new file. */
const char *goal_files_write(GoalFiles *self, const Finding *finding);
/* Once the subject's files are written: removes those that earlier runs wrote for the same kind of
 * goal in it, and that this run has not renewed. */
bool goal_files_remove_stale(GoalFiles *self, const Subject *subject);

/* Whether the verdict is one that usually has a certificate, but rests on running a C program. */
bool certificates_miss(const GoalFiles *self, const Finding *finding);
/* Says so on standard error. */
void certificates_excuse(const GoalFiles *self, const Finding *finding);

#endif
