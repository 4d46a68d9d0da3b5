/* What a worker found out about one goal, ready to be shown. */
#ifndef DWINDLE_JOBS_ANSWER_H
#define DWINDLE_JOBS_ANSWER_H

#include "model/result.h"
#include "report/document.h"

typedef enum {
    ENDING_FINISHED,
    ENDING_CANCELLED,
    ENDING_TIME_LIMIT,
    ENDING_MEMORY_LIMIT,
    ENDING_FAULT, /* the worker crashed, was killed or could not be started */
} Ending;

typedef struct {
    Arena *arena;
    Ending ending; /* the verdict is `unknown`, with a reason, unless the job finished */
    Verdict verdict;
    /* For the lens, the hover and the related locations: see document_title, document_markdown
     * and `related`. After an edit of comments, document_move brings it up to date. */
    Document document;
    const char *json;        /* one member of `results`, with the lines as they were */
    const char *certificate; /* SMT-LIB, if the options ask for it and there is evidence */
    Strings steps;           /* if the options are verbose */
} Answer;

void answer_delete(Answer *self);

#endif
