/* What is said about clocks beside a verdict. */
#ifndef DWINDLE_REPORT_CLOCK_H
#define DWINDLE_REPORT_CLOCK_H

#include "model/result.h"
#include "report/document.h"
#include "report/json.h"

void report_clocks(Document *document, const Result *result);
void report_clocks_json(Arena *arena, cJSON *json, const Source *source, const Result *result);

#endif
