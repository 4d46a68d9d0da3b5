/* The steps of a run, as they are shown to people. */
#ifndef DWINDLE_C_RUN_TRANSCRIPT_H
#define DWINDLE_C_RUN_TRANSCRIPT_H

#include "c/run/alone.h"

typedef struct Transcript Transcript;

/* It takes over the `watch` and the `context` of the machine's world, and adds to `shown` the
 * variables that the steps speak of. */
Transcript *transcript_new(Arena *arena, Machine *machine, Exprs atoms, System *shown);
/* In place of machine_step. */
void transcript_step(Transcript *self);
/* Each gives the execution the steps since the start, or since the end of the stem. */
void transcript_end_stem(Transcript *self, bool is_cut_short, Execution *execution);
void transcript_end_cycle(Transcript *self, Execution *execution);

/* Runs a program without inputs again, up to its end or to a state that `recurrent` covers and then
 * for one round of that many instructions. Completes the result's `execution` and `shown`. */
void transcript_write(Arena *arena, const AloneRequest *request, Machine *recurrent,
                      int64_t round_length, AloneResult *result);

#endif
