/* Reasons in words. */
#ifndef DWINDLE_REPORT_REASON_H
#define DWINDLE_REPORT_REASON_H

#include "model/reason.h"

/* A clause, without the reason's own place: "the divisor may be zero". */
const char *reason_words(Arena *arena, const Reason *self);
/* Whether those words name a place. */
bool reason_names_place(const Reason *self);
/* "line 8", or "list.h:8" in another file. */
const char *place_words(Arena *arena, Place place);

#endif
