/* Convex sets of states, as the search for invariants needs them. Whatever the budget, each
 * function errs only towards larger sets. */
#ifndef DWINDLE_INTEGER_GRAPH_CONVEX_H
#define DWINDLE_INTEGER_GRAPH_CONVEX_H

#include "math/interval.h"
#include "math/lp.h"

/* A set that answers many questions: bounds first, and one LP only when they do not do. */
typedef struct {
    Budget *budget;
    Domain domain;
    Constraints constraints;
    int dimension;
    Interval *bounds;
    bool *is_related; /* for each variable: a constraint links it to another */
    Lp *lp;
} Oracle;

/* Questions may mention the variables below `dimension`. The constraints must be tidy. */
Oracle oracle_open(Arena *arena, Budget *budget, Domain domain, Constraints constraints,
                   int dimension);
void oracle_close(Oracle *self);
/* A lower bound of `form`, rounded up where that is sound; false if none is found. */
bool oracle_least(Oracle *self, Affine form, Num *least);
bool oracle_implies(Arena *arena, Oracle *self, Constraint conclusion);

/* A set that contains both: their convex hull where it is cheap, else the best set that their own
 * directions, their variables and their common equations describe. Neither may be empty. */
Constraints convex_join(Arena *arena, Budget *budget, Domain domain, Constraints a, Constraints b,
                        int dimension);

/* Without the inequalities of several variables that follow from the rest. */
Constraints convex_reduce(Arena *arena, Budget *budget, Domain domain, Constraints self);

#endif
