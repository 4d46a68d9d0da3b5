/* The functions of jobs/decide.h, for C. */
#ifndef DWINDLE_JOBS_DECIDE_C_H
#define DWINDLE_JOBS_DECIDE_C_H

#include "base/budget.h"
#include "base/log.h"
#include "jobs/subject.h"
#include "model/formula.h"
#include "model/program.h"

Outline decide_c_outline(Arena *arena, const Options *options, const Subject *subject);
Result decide_c_question(Arena *arena, Budget *budget, Log *log, const Options *options,
                         const Subject *subject, const Question *question);

/* What a question of the subject's outline is about, in the first build that has it. */
const Program *decide_c_program(Arena *arena, const Options *options, const Subject *subject,
                                const Question *question);
const Property *decide_c_property(Arena *arena, const Options *options, const Subject *subject,
                                  const Program *program, int number);
/* Turns it into the same question about the next build that has the goal; false if none has. */
bool decide_c_next_build(Question *question);

#endif
