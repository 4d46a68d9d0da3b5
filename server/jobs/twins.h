/* A C file that its compilation database compiles in several ways has each goal once, and that is
 * decided for each build that has it. */
#ifndef DWINDLE_JOBS_TWINS_H
#define DWINDLE_JOBS_TWINS_H

#include "jobs/subject.h"

/* Adds the outline of the build with this number, which is that of the file's `entry`. The
 * questions are no longer in order. */
void twins_merge_outline(Arena *arena, Outline *self, Outline other, int build, int entry);

/* Makes `self` the result for its builds and one more. Each speaks of its own entry so far. */
void twins_merge_result(Arena *arena, const Question *question, Result *self, Result other);

#endif
