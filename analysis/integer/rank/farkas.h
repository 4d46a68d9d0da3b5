/* Conditions "for all points of a polyhedron" on functions with unknown coefficients, as LP rows.
 */
#ifndef DWINDLE_INTEGER_RANK_FARKAS_H
#define DWINDLE_INTEGER_RANK_FARKAS_H

#include "math/lp.h"

/* An affine function of `variable_count` variables. Its coefficients, and then its constant,
 * are LP variables; -1 stands for a coefficient that is fixed at 0. */
typedef struct {
    int variable_count;
    const int *unknowns;
} Template;

/* `used` says which variables may occur, or is NULL for all. */
Template template_new(Arena *arena, Lp *lp, int variable_count, const bool *used);
/* The function in the LP's solution. */
Affine template_value(Arena *arena, const Lp *lp, Template self);
/* Adds variables that bound the coefficients' sizes, and returns their sum: an objective that
 * favours few variables and small numbers. The constant is left out. */
Affine template_size(Arena *arena, Lp *lp, Template self);

/* An affine function of a point, whose coefficients are affine in the LP's variables. */
typedef struct {
    int dimension;
    Monomials *coefficients; /* for each coordinate, then for the constant */
    Num offset;              /* the known part of the constant */
} Condition;

Condition condition_new(Arena *arena, int dimension);
/* Adds factor * f(arguments), or factor * f(the first coordinates) if `arguments` is NULL. */
void condition_add(Arena *arena, Condition *self, Num factor, Template f, const Affine *arguments);
/* Adds factor * (an LP variable) to the constant. */
void condition_add_unknown(Arena *arena, Condition *self, Num factor, int unknown);

/* Requires condition >= 0 on all of `polyhedron`, whose strict constraints count as closed.
 * This is sound for any polyhedron, and complete for a non-empty one. */
void farkas_require(Arena *arena, Lp *lp, Constraints polyhedron, const Condition *condition);

#endif
