/* Integer points of polyhedra, bounded or not. Z3 starts only where LP, solving equations and
 * some branching do not settle the question. Strict constraints are strict. */
#ifndef DWINDLE_MATH_INTEGER_POINT_H
#define DWINDLE_MATH_INTEGER_POINT_H

#include "base/budget.h"
#include "math/affine.h"

/* On SEARCH_FOUND, sets point[0..dimension-1]; `dimension` may be 0, or differ from that of the
 * constraints. */
SearchOutcome integer_find_point(Budget *budget, Constraints constraints, Num *point,
                                 int dimension);

/* The same, for a point at which `objective` is least. The objective must be bounded from below
 * on the rational points, and `dimension` must cover it and the constraints. */
SearchOutcome integer_minimize(Budget *budget, Constraints constraints, Affine objective,
                               Num *point, int dimension);

#endif
