/* The stored form of a baseline, which docs/ci.md describes. Every later release has to read it. */
#ifndef DWINDLE_CLI_BASELINE_FILE_H
#define DWINDLE_CLI_BASELINE_FILE_H

#include "cli/identity.h"

typedef struct {
    const char *file;
    Identity identity;
    Verdict verdict;
    ProblemKind kind;
} BaselineEntry;

typedef ARRAY(BaselineEntry) BaselineEntries;

/* Each returns NULL, or what is wrong in words that name the file. */
const char *baseline_file_read(Arena *arena, const char *path, BaselineEntries *entries);
/* Whether one can be written there, without replacing a file of another kind. */
const char *baseline_file_check_target(Arena *arena, const char *path);
const char *baseline_file_write(Arena *arena, const char *path, BaselineEntries entries);

#endif
