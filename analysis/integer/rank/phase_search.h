/* The complete search for the phases of several paths, with Z3. It need not end by itself. */
#ifndef DWINDLE_INTEGER_RANK_PHASE_SEARCH_H
#define DWINDLE_INTEGER_RANK_PHASE_SEARCH_H

#include "integer/rank/ranker.h"

/* Tries each depth from `*shallowest` to `deepest`, and raises `*shallowest` past each one that it
 * rules out. A tuple that it finds meets the conditions of phases.h. */
SearchOutcome phase_search(const Ranker *ranker, Paths paths, int *shallowest, int deepest,
                           Affines *tuple);

#endif
