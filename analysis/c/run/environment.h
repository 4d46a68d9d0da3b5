/* The environment of a walk. It gives the values that the System's run has chosen, and where that
 * has none, the simplest. It never gives one that cannot occur. */
#ifndef DWINDLE_C_RUN_ENVIRONMENT_H
#define DWINDLE_C_RUN_ENVIRONMENT_H

#include "c/run/walk.h"

/* Notes what the edge of that number chooses, in the state `values` and with these inputs. */
void environment_expect(Guide *guide, int number, const Term *const *values,
                        const Term *const *inputs);
void environment_add_hint(Guide *guide, Sighting sighting, const Term *const *values,
                          const Term *const *inputs);
/* As World's `choose`, for a Guide. */
Datum environment_choose(void *context, Machine *machine, const Choice *choice);
/* As World's `watch`. */
void environment_watch(void *context, const Expr *lvalue, Datum value, bool is_write);
/* Records the next instruction, and notes whether it is a call that may be meant never to return.
 */
void environment_note_step(Guide *guide, Machine *machine);
/* A round begins that later ones are to repeat. */
void environment_begin_round(Guide *guide);
/* Stops recording. That round is made `times` times in a row, or for NULL for ever. */
void environment_repeat_round(Guide *guide, const Num *times);
/* The machine has followed the edges so far. Gives the variables that it has not read yet their
 * values, and keeps the list of what it has read. */
void environment_conclude(Guide *guide, Machine *machine);

#endif
