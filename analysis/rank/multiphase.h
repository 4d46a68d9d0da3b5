/* Multiphase ranking functions. */
#ifndef DWINDLE_RANK_MULTIPHASE_H
#define DWINDLE_RANK_MULTIPHASE_H

#include "rank/ranker.h"

/* Looks for a function of the least depth, up to the options' maximum, for paths that have no
 * linear function. Z3 gets at most `solver_work` to find one, and a part of that to find a shorter
 * one than LP did; with 0 it does not start. */
SearchOutcome rank_find_multiphase(const Ranker *ranker, Paths paths, int64_t solver_work,
                                   Ranking *ranking);

#endif
