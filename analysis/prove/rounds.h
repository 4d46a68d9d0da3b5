/* Proving that all runs of a system end within a few rounds, without following its paths. */
#ifndef DWINDLE_PROVE_ROUNDS_H
#define DWINDLE_PROVE_ROUNDS_H

#include "prove/prove.h"

/* `proved` or `unknown`; the latter at once if the paths are few enough to follow. The result's
 * system has the same runs, with its first rounds written out. */
Result prove_few_rounds(Arena *arena, Budget *budget, Log *log, const System *system);

#endif
