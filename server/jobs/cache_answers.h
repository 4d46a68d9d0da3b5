/* Answers kept between runs of the command line, for as long as the options and the code that they
 * depend on are the same. */
#ifndef DWINDLE_JOBS_CACHE_ANSWERS_H
#define DWINDLE_JOBS_CACHE_ANSWERS_H

#include "jobs/answer.h"

/* Whether the answers of a subject that has been read are to be kept. */
bool cache_keeps_answers(const Options *options, const Subject *subject);

/* With its places where they are now, or NULL. The caller owns it. */
Answer *cache_get_answer(const Options *options, Subject *subject, const Question *question);
/* Does nothing if the clock or a fault had a part in the answer. */
void cache_put_answer(const Options *options, Subject *subject, const Question *question,
                      const Answer *answer);

#endif
