/* Assumptions in words. */
#ifndef DWINDLE_REPORT_ASSUMPTION_H
#define DWINDLE_REPORT_ASSUMPTION_H

#include "model/assumption.h"

/* A clause: "signed arithmetic wraps around". */
const char *assumption_words(Arena *arena, const Assumption *self);
Strings assumptions_words(Arena *arena, Assumptions self);

#endif
