/* Sets of integer points of the form origin + (any integer combination of some vectors):
 * the domain of linear congruences (Granger 1991). */
#ifndef DWINDLE_MATH_GRID_H
#define DWINDLE_MATH_GRID_H

#include "math/affine.h"

/* form = 0 (mod modulus), with a modulus of 2 or more */
typedef struct {
    Affine form;
    Num modulus;
} Congruence;

typedef ARRAY(Congruence) Congruences;

/* A vector is a form without a constant. `basis[v]` is 0, or has its first entry at v. */
typedef struct {
    int dimension;
    Num *origin;
    Affine *basis;
} Grid;

/* The one point `origin`, which is borrowed. */
Grid grid_point(Arena *arena, int dimension, Num *origin);
/* A copy in more dimensions, of which the new ones are free. */
Grid grid_extend(Arena *arena, const Grid *self, int dimension);

/* These two return whether the grid has grown. */
bool grid_add_vector(Arena *arena, Grid *self, Affine vector);
bool grid_join(Arena *arena, Grid *self, const Grid *other);
/* Keeps the points where the integer `form` is 0; false if there is none. */
bool grid_intersect(Arena *arena, Grid *self, Affine form);
/* The points (forms[0], ..., forms[count - 1]), for integer forms. */
Grid grid_image(Arena *arena, const Grid *self, const Affine *forms, int count);

/* The values of `form` are its value at the origin plus the multiples of this number. */
Num grid_stride(const Grid *self, Affine form);
/* Adds equations and congruences that together describe the grid. */
void grid_describe(Arena *arena, const Grid *self, Constraints *equations,
                   Congruences *congruences);

#endif
