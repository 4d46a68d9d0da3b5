/* A result's Proof, for people and for scripts. */
#ifndef DWINDLE_REPORT_PROOF_H
#define DWINDLE_REPORT_PROOF_H

#include "model/result.h"
#include "report/document.h"

#include <cjson/cJSON.h>

/* Adds the argument as blocks, and sets the summary if one line can give the whole of it.
 * The headline, assumptions, notes and warnings are the caller's. */
void report_proof(Document *document, const Source *source, const Result *result);

/* The value of the JSON field `proof`, which the caller deletes. */
cJSON *report_proof_json(Arena *arena, const Source *source, const Result *result);

#endif
