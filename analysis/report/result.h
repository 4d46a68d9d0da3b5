/* A result, for people and for scripts. */
#ifndef DWINDLE_REPORT_RESULT_H
#define DWINDLE_REPORT_RESULT_H

#include "model/result.h"
#include "report/document.h"

#include <cjson/cJSON.h>

/* "proved", "refuted", "no-function" or "unknown" */
const char *verdict_name(Verdict verdict);
/* "termination", "loop" or "ltl" */
const char *goal_name(GoalKind kind);

Document report_result(Arena *arena, const Source *source, const Result *result);
/* One member of `results`, which the caller deletes. */
cJSON *report_result_json(Arena *arena, const Source *source, const Result *result);

#endif
