/* `.dwindle.yaml`: the options of a folder's files, and what annotations would say of them.
 * docs/project-file.md has the format. */
#ifndef DWINDLE_JOBS_PROJECT_FILE_H
#define DWINDLE_JOBS_PROJECT_FILE_H

#include "c/code/code.h"
#include "jobs/yaml_tree.h"
#include "model/options.h"

/* As `//@ loop accept` before each loop of the function. */
typedef struct {
    const char *function;
    const char *reason;
} Acceptance;

typedef struct {
    const char *path; /* absolute; NULL if there is no such file */
    const char *name; /* from the working folder, if that leads down to it */
    FilesRead files;  /* it, and the places before it that were tried */
    /* With a fault, the rest is empty. */
    ARRAY(TreeFault) faults;
    Settings settings; /* their paths lead from the working folder */
    Statements statements;
    ARRAY(Acceptance) acceptances;
} ProjectFile;

/* The nearest in the folder of the file at `path`, or above it. That file need not exist. */
ProjectFile project_file_for(Arena *arena, const char *path);

/* Whether project_file_for would now read something else. */
bool project_file_has_changed(const ProjectFile *self);
/* An error for each fault, which says where it is. */
void project_file_report(Arena *arena, const ProjectFile *self, Diagnostics *diagnostics);
/* The reason for which the function's loops are accepted, or NULL. */
const char *project_file_acceptance(const ProjectFile *self, const char *function);

#endif
