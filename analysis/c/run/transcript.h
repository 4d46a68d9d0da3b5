/* The steps of a run without inputs, as they are shown to people. */
#ifndef DWINDLE_C_RUN_TRANSCRIPT_H
#define DWINDLE_C_RUN_TRANSCRIPT_H

#include "c/run/alone.h"

/* Runs the program again, up to its end or to a state that `recurrent` covers and then for one
 * round of that many instructions. Completes the result's `execution` and `shown`. */
void transcript_write(Arena *arena, const AloneRequest *request, Machine *recurrent,
                      int64_t round_length, AloneResult *result);

#endif
