/* From a C file to its outline. jobs/question_c.h answers the questions. */
#ifndef DWINDLE_JOBS_DECIDE_C_H
#define DWINDLE_JOBS_DECIDE_C_H

#include "jobs/subject.h"
#include "model/program.h"
#include "read/ltl/ltl.h"

Outline decide_c_outline(Arena *arena, const Options *options, const Subject *subject);

/* Of bytes that an outline has, which were checked when they arrived. */
const Code *decide_c_decode(Arena *arena, const char *bytes, int length);
/* Those that the outline's questions number. */
Properties decide_c_properties(Arena *arena, const Options *options, const Subject *subject,
                               const Program *program);

#endif
