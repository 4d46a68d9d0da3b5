/* Finding readable functions that meet linear requirements on paths. */
#ifndef DWINDLE_RANK_SYNTHESIS_H
#define DWINDLE_RANK_SYNTHESIS_H

#include "rank/farkas.h"
#include "rank/ranker.h"

/* A program whose unknowns are the coefficients of some functions. */
typedef struct {
    const Ranker *ranker;
    Arena *scratch;
    Lp *lp;
    int count;
    Template *functions;
    bool gave_up;
} Synthesis;

Synthesis synthesis_new(const Ranker *ranker, int count);
void synthesis_delete(Synthesis *self);

enum { NO_FUNCTION = -1 };

/* Requires f(x) - f(x') + g(x) >= bound on the path, where f is function number `dropping` and g
 * is number `level`; either may be NO_FUNCTION. By Farkas's lemma, or by the path's generators
 * if the options ask for that. */
void synthesis_require(Synthesis *self, Path *path, int dropping, int level, int bound);

/* Finds functions with few variables and small coefficients, integers if the options ask for it.
 * Every requirement must survive scaling all functions by one factor above 1. The results'
 * constants are 0, as callers work out the least ones. */
SearchOutcome synthesis_solve(Synthesis *self, Affines *functions);

#endif
