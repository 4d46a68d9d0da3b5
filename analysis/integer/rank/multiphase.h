/* Multiphase ranking functions. */
#ifndef DWINDLE_INTEGER_RANK_MULTIPHASE_H
#define DWINDLE_INTEGER_RANK_MULTIPHASE_H

#include "integer/rank/ranker.h"

/* The most work that Z3 gets. With 0 it does not start. */
typedef struct {
    int64_t to_find;    /* a function, when LP has found none */
    int64_t to_shorten; /* the function that LP has found */
} SolverWork;

/* Looks for a function of the least depth, up to the options' maximum, for paths that have no
 * linear function. */
SearchOutcome rank_find_multiphase(const Ranker *ranker, Paths paths, SolverWork limits,
                                   Ranking *ranking);

#endif
