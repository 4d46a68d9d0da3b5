/* The true values of a System's ghosts in a run of the interpreter. They are worked out from the
 * machine's memory by their definitions, and share no code with the abstraction. */
#ifndef DWINDLE_TESTS_C_GHOSTS_H
#define DWINDLE_TESTS_C_GHOSTS_H

#include "c/run/machine.h"
#include "model/system.h"

typedef struct Ghosts Ghosts;

bool ghosts_occur_in(const System *system);
/* `machines` has the state at each moment of the run. */
Ghosts *ghosts_new(Arena *arena, const System *system, Machine **machines, int count);
/* That each ghost which matters at the location has its true value at that moment. The System's
 * outermost call lies at the depth `base`. */
const Term *ghosts_tie(Ghosts *self, int location, const Term **state, int moment, int base);
/* How many values that has compared. */
int ghosts_compared(const Ghosts *self);

#endif
