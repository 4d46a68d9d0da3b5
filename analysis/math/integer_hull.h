/* Integer hulls: the convex hull of the integer points of a polyhedron. An affine inequality holds
 * on those points exactly when it holds on the hull, so methods for Q become complete for Z. */
#ifndef DWINDLE_MATH_INTEGER_HULL_H
#define DWINDLE_MATH_INTEGER_HULL_H

#include "base/budget.h"
#include "base/log.h"
#include "math/affine.h"

/* The methods to try on each independent component, in this order. */
typedef struct {
    bool ptime_cases;     /* difference bounds, cones, two dimensions */
    bool octagon_closure; /* the tight closure of an octagon in place of its hull */
    bool general;         /* any polyhedron, at a cost that can be exponential */
} HullOptions;

/* Takes polynomial time, and starts neither PPL nor Z3. */
#define HULL_POLYNOMIAL_ONLY ((HullOptions){.ptime_cases = true})

typedef enum {
    HULL_EXACT,
    HULL_CLOSURE_ONLY, /* an octagon got its tight closure */
    HULL_NO_METHOD,    /* the options left no method for some component */
    HULL_GAVE_UP,      /* the budget ended */
} HullOutcome;

typedef struct {
    HullOutcome outcome;
    /* Whatever the outcome, they have the same integer points as the polyhedron and lie within it.
     * None is strict. If they have no rational point they are the one constraint 0 >= 1, unless
     * the budget ended. */
    Constraints constraints;
} Hull;

/* The hull of a path over x = 0..n-1 and x' = n..2n-1, where n is `variable_count`.
 * With n = 0 it takes any polyhedron. `names` are for the log, and may be NULL. */
Hull integer_hull(Arena *arena, Budget *budget, Log *log, HullOptions options, Constraints path,
                  int variable_count, const char *const *names);

#endif
