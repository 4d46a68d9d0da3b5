/* Interval arithmetic on terms: a quick, sound way to decide guards whose variables are bounded. */
#ifndef DWINDLE_MATH_INTERVAL_H
#define DWINDLE_MATH_INTERVAL_H

#include "math/term.h"

/* Closed at each end that it has. All zeroes is the whole line. */
typedef struct {
    Num low;
    Num high;
    bool has_low;
    bool has_high;
} Interval;

Interval interval_between(Num low, Num high);
bool interval_is_empty(Interval self);
bool interval_is_point(Interval self);
Interval interval_meet(Interval a, Interval b);
Interval interval_join(Interval a, Interval b);
Interval interval_multiply(Interval a, Interval b);
/* The values of a form whose variable v lies in ranges[v]. */
Interval interval_of_affine(Affine form, const Interval *ranges);
/* The values of its variable that a normalised constraint with one variable allows. */
Interval interval_of_bound(Constraint bound);

/* What is known of the leaves of a term. Without `inputs`, they are arbitrary. */
typedef struct {
    Domain domain;
    Interval *variables;
    Interval *inputs;
} Ranges;

typedef enum { TRUTH_FALSE, TRUTH_TRUE, TRUTH_OPEN } Truth;

/* Contains every value of the number `term`. */
Interval ranges_value(const Ranges *self, const Term *term);
Truth ranges_decide(const Ranges *self, const Term *formula);
/* A formula that is equivalent inside the ranges, without the parts that they decide. */
const Term *ranges_simplify(Arena *arena, const Ranges *self, const Term *formula);
/* Narrows the ranges, keeping every point at which `formula` holds. False if none is left. */
bool ranges_assume(Ranges *self, const Term *formula);

#endif
