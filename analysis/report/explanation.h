/* A result's Explanation, for people and for scripts. */
#ifndef DWINDLE_REPORT_EXPLANATION_H
#define DWINDLE_REPORT_EXPLANATION_H

#include "model/result.h"
#include "report/document.h"

#include <cjson/cJSON.h>

/* Adds blocks, glosses and suggestions. */
void report_explanation(Document *document, const Source *source, const Result *result);
/* Adds a field to the result's object for each part that there is. */
void report_explanation_json(Arena *arena, cJSON *json, const Source *source, const Result *result);

/* The comparison of classes, if there is one, under a heading. It ends the document. */
void report_comparison(Document *document, const Result *result);

/* The words that both forms share. */
const char *candidate_words(Arena *arena, const Source *source, const Result *result,
                            const CandidateCheck *candidate);
const char *role_words(Arena *arena, const Source *source, const Result *result,
                       const PathRole *role);
const char *movement_words(Arena *arena, const Result *result, const ObstaclePath *row, int column);
/* "#@ rank <x, y>" or "//@ loop variant n - i;" */
const char *write_back_line(Arena *arena, const Result *result);

#endif
