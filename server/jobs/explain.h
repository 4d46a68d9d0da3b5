/* Which explanations a goal gets, and how much work each may take. These run in a worker. */
#ifndef DWINDLE_JOBS_EXPLAIN_H
#define DWINDLE_JOBS_EXPLAIN_H

#include "base/budget.h"
#include "base/log.h"
#include "jobs/subject.h"

/* decide_question, with what the user has asked for by name: candidates, and the comparison of
 * classes. Those come first, since the proof may take all the time there is. */
Result explain_and_decide(Arena *arena, Budget *budget, Log *log, const Options *options,
                          const Subject *subject, const Question *question);

/* Adds what follows from the verdict; false if that is nothing. */
bool explain_result(Arena *arena, Budget *budget, const Options *options, const Subject *subject,
                    const Question *question, Result *result);

#endif
