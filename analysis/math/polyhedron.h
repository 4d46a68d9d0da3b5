/* Convex polyhedra over the rationals, by PPL's double description. The cost can be exponential
 * in the dimension, so each function returns false when the budget ends first.
 * Results have no redundant constraint, and the empty polyhedron is the one constraint 0 >= 1.
 * Strict constraints stay strict. */
#ifndef DWINDLE_MATH_POLYHEDRON_H
#define DWINDLE_MATH_POLYHEDRON_H

#include "base/budget.h"
#include "math/affine.h"

typedef enum { GENERATOR_POINT, GENERATOR_RAY, GENERATOR_LINE } GeneratorKind;

typedef struct {
    GeneratorKind kind;
    const Num *coordinates; /* coprime integers for a ray or line */
} Generator;

typedef ARRAY(Generator) Generators;

bool polyhedron_minimize(Arena *arena, Budget *budget, Constraints self, Constraints *result);

/* Eliminates every variable from `kept` on. */
bool polyhedron_project(Arena *arena, Budget *budget, Constraints self, int kept,
                        Constraints *result);

/* The least polyhedron that contains both. */
bool polyhedron_join(Arena *arena, Budget *budget, Constraints a, Constraints b,
                     Constraints *result);

/* The generators of the closure; none if the polyhedron is empty. */
bool polyhedron_generators(Arena *arena, Budget *budget, Constraints self, int dimension,
                           Generators *result);

#endif
