/* The calls of PPL behind math/polyhedron.h, with its contracts. They take a polyhedron as it is,
 * over the variables 0..dimension-1. */
#ifndef DWINDLE_MATH_DOUBLE_DESCRIPTION_H
#define DWINDLE_MATH_DOUBLE_DESCRIPTION_H

#include "math/polyhedron.h"

bool double_description_project(Arena *arena, Budget *budget, Constraints self, int dimension,
                                int kept, Constraints *result);
bool double_description_join(Arena *arena, Budget *budget, Constraints a, Constraints b,
                             int dimension, Constraints *result);
/* Reads > as >=. */
bool double_description_generators(Arena *arena, Budget *budget, Constraints self, int dimension,
                                   Generators *result);
bool double_description_constraints(Arena *arena, Budget *budget, Generators generators,
                                    int dimension, Constraints *result);

#endif
