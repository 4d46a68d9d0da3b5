/* Proving that all runs of a system end within a few rounds, without following its paths. */
#ifndef DWINDLE_PROVE_ROUNDS_H
#define DWINDLE_PROVE_ROUNDS_H

#include "prove/prove.h"

/* Whether they are so many that following them takes long. */
bool system_has_many_paths(Arena *arena, const System *system);

/* `proved` or `unknown`. The result's system has the same runs, with its first rounds written out.
 */
Result prove_few_rounds(Arena *arena, Budget *budget, Log *log, const System *system);

#endif
