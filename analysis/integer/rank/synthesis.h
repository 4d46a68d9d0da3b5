/* Finding readable functions that meet linear requirements on paths. */
#ifndef DWINDLE_INTEGER_RANK_SYNTHESIS_H
#define DWINDLE_INTEGER_RANK_SYNTHESIS_H

#include "integer/rank/farkas.h"
#include "integer/rank/ranker.h"

enum { NO_FUNCTION = -1 };

typedef struct {
    Path *path;
    int dropping;
    int level;
    int bound;
    int weight; /* the size of the path's guard */
    int order;
    bool is_in_program;
} Requirement;

/* A program whose unknowns are the coefficients of some functions. */
typedef struct {
    const Ranker *ranker;
    Arena *scratch;
    Lp *lp;
    int count;
    Template *functions;
    ARRAY(Requirement) requirements;
} Synthesis;

Synthesis synthesis_new(const Ranker *ranker, int count);
void synthesis_delete(Synthesis *self);

/* Requires f(x) - f(x') + g(x) >= bound on the path, where f is function number `dropping` and g
 * is number `level`; either may be NO_FUNCTION. By Farkas's lemma, or by the path's generators
 * if the options ask for that. The path must outlive the synthesis. */
void synthesis_require(Synthesis *self, Path *path, int dropping, int level, int bound);

/* Finds functions with few variables and small coefficients, integers if the options ask for it.
 * Every requirement must survive scaling all functions by one factor above 1. The results'
 * constants are 0, as callers work out the least ones. */
SearchOutcome synthesis_solve(Synthesis *self, Affines *functions);

#endif
