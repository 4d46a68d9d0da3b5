/* The one diagnostic of loop files that needs solving, and so is not part of reading them. */
#ifndef DWINDLE_READ_LOOP_EMPTY_PATHS_H
#define DWINDLE_READ_LOOP_EMPTY_PATHS_H

#include "base/diagnostic.h"
#include "model/loop.h"

/* Warns of each path whose constraints contradict each other, as far as a few milliseconds of
 * linear programming can tell. */
void empty_paths_report(Arena *arena, const Loop *loop, Domain domain, Diagnostics *diagnostics);

#endif
