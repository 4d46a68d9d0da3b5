/* Results of each kind that lies between a plain tick and a plain cross. */
#ifndef DWINDLE_TESTS_SCRIPTED_NUANCES_H
#define DWINDLE_TESTS_SCRIPTED_NUANCES_H

#include "model/result.h"

/* False if `order` names none. Every place in the user's file is `span`. */
bool scripted_nuance(Arena *arena, const char *order, Span span, Result *result);

#endif
