/* What a run that repeats depends on, besides its inputs. */
#ifndef DWINDLE_C_SEARCH_BLAME_H
#define DWINDLE_C_SEARCH_BLAME_H

#include "c/search/trial.h"

/* It has no evident verdict if the lasso is no endless run, and no execution unless it starts
 * where a counterexample may. */
Result blame_lasso(Arena *arena, Stage *stage, const Lasso *lasso);

#endif
