/* Answering the questions in the outline of a C file. */
#ifndef DWINDLE_JOBS_QUESTION_C_H
#define DWINDLE_JOBS_QUESTION_C_H

#include "base/budget.h"
#include "base/log.h"
#include "jobs/subject.h"
#include "model/formula.h"
#include "model/program.h"

/* Does in this process what the workers for such questions would each begin with, so that they
 * inherit it; with `is_lenient`, also what they do for a goal that the user's rules leave open.
 * It changes no answer, and costs next to nothing the second time. */
void question_c_prepare(Subject *subject, const Question *question, bool is_lenient);
/* Frees that, which is many times the size of the outline. */
void question_c_forget(Subject *subject);

Result question_c_decide(Arena *arena, Budget *budget, Log *log, const Options *options,
                         const Subject *subject, const Question *question);

/* What the question is about, in the first build that has it. */
const Program *question_c_program(Arena *arena, const Options *options, const Subject *subject,
                                  const Question *question);
/* The same, with the property that it asks about. */
const Program *question_c_property(Arena *arena, const Options *options, const Subject *subject,
                                   const Question *question, const Property **property);
/* Turns it into the same question about the next build that has the goal; false if none has. */
bool question_c_next_build(Question *question);

#endif
