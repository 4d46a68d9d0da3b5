/* The ranking function of a result about a loop file, for people and for scripts. */
#ifndef DWINDLE_REPORT_RANKING_H
#define DWINDLE_REPORT_RANKING_H

#include "model/result.h"
#include "report/document.h"

#include <cjson/cJSON.h>

void report_ranking(Document *document, const Result *result);

/* The value of the JSON field `ranking`, which the caller deletes. */
cJSON *report_ranking_json(Arena *arena, const Result *result);

/* As JSON has it, "lex", and as a sentence does, "lexicographic". */
const char *ranking_kind_name(RankingKind kind);
const char *ranking_kind_words(Arena *arena, RankingKind kind);

#endif
