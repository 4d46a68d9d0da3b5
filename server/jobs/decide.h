/* From a file to its diagnostics and goals, and from a goal to its result, for each kind of file.
 * These run in a worker. */
#ifndef DWINDLE_JOBS_DECIDE_H
#define DWINDLE_JOBS_DECIDE_H

#include "base/budget.h"
#include "base/log.h"
#include "jobs/subject.h"

Outline decide_outline(Arena *arena, const Options *options, const Subject *subject);

/* The question is one of the subject's outline. */
Result decide_question(Arena *arena, Budget *budget, Log *log, const Options *options,
                       const Subject *subject, const Question *question);

#endif
