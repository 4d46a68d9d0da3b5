/* Changes of variables that map the integer points of a polyhedron one to one. */
#ifndef DWINDLE_MATH_LATTICE_H
#define DWINDLE_MATH_LATTICE_H

#include "base/budget.h"
#include "math/affine.h"

/* Constraints with integer coefficients, rewritten over new variables. */
typedef struct {
    Arena *arena;
    int dimension;
    Constraints rows;
    Affine *old_variables; /* as forms over the new ones */
} Lattice;

Lattice lattice_new(Arena *arena, Constraints constraints, int dimension);

/* Leaves tidy, rounded inequalities. False if that shows that there is no integer point. */
bool lattice_solve_equations(Lattice *self);

/* Brings the rows to Hermite's normal form, which is sparse where the pivots are 1. They then
 * mention only as many variables as their rank, which are returned. */
Ints lattice_compress(Lattice *self);

/* Reduces the basis of `variables`, the result of lattice_compress, under the norm that sums the
 * squares of weights[i] * row i. The last variable then moves the rows the farthest.
 * False if the budget ends first. */
bool lattice_reduce(Lattice *self, Budget *budget, Ints variables, const Num *weights);

/* The old variables' values, from those of the new ones. */
void lattice_map_back(const Lattice *self, const Num *new_point, Num *old_point);

#endif
