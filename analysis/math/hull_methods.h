/* The methods behind math/integer_hull.h. Each takes tidy constraints that are rounded for the
 * integers and have a rational point. If the budget ends first it returns false, and `result` lies
 * between the hull and the polyhedron. An empty result is the constraint 0 >= 1. */
#ifndef DWINDLE_MATH_HULL_METHODS_H
#define DWINDLE_MATH_HULL_METHODS_H

#include "base/budget.h"
#include "math/affine.h"

/* The hull of a polyhedron over the variables 0 and 1. */
bool hull_in_plane(Arena *arena, Budget *budget, Constraints self, Constraints *result);

/* The hull of any polyhedron. */
bool hull_in_general(Arena *arena, Budget *budget, Constraints self, Constraints *result);

#endif
