/* Results that say more than their verdict: their headlines, and what they add to a report. */
#ifndef DWINDLE_REPORT_NUANCE_H
#define DWINDLE_REPORT_NUANCE_H

#include "model/result.h"
#include "report/document.h"

#include <cjson/cJSON.h>

typedef enum {
    NUANCE_NONE,
    NUANCE_UNREACHED,   /* of `proved` */
    NUANCE_UNDEFINED,   /* of `refuted` */
    NUANCE_HALTS,       /* likewise */
    NUANCE_THROUGH,     /* likewise: it hangs in another loop */
    NUANCE_WAITS,       /* likewise */
    NUANCE_MAY_HALT,    /* of `unknown`: it halts, and no run to it is known */
    NUANCE_CONDITIONAL, /* of `unknown`, with an apparent verdict */
    NUANCE_COUNT,
} Nuance;

Nuance nuance_of(const Result *result);
/* Whether the loop only stops the program, which is no alarm. */
static inline bool nuance_halts(Nuance self) {
    return self == NUANCE_HALTS || self == NUANCE_MAY_HALT;
}

/* "unreached", "undefined", "halts", "through", "waits" or "conditional"; NULL for none. */
const char *nuance_name(Nuance self);

/* "Ends unless `x + y` overflows"; NULL for a result without a nuance. */
const char *nuance_headline(Arena *arena, const Result *result);
/* Adds what the answer depends on, with its places and remedies. It comes before the evidence. */
void report_nuance(Document *document, const Result *result);
/* Adds the fields `undefined`, `unless`, `waits_for`, `through`, `halts` and `unreached`, where
 * they apply. */
void report_nuance_json(Arena *arena, cJSON *json, const Source *source, const Result *result);

#endif
