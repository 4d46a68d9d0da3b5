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

/* Contains every value of the number `term`. */
Interval ranges_value(const Ranges *self, const Term *term);
Truth ranges_decide(const Ranges *self, const Term *formula);
/* A formula that is equivalent inside the ranges, without the parts that they decide. */
const Term *ranges_simplify(Arena *arena, const Ranges *self, const Term *formula);
/* Narrows the ranges, keeping every point at which `formula` holds. False if none is left. */
bool ranges_assume(Ranges *self, const Term *formula);

/* A formula that is simplified again and again, with the comparisons of a variable and a constant
 * among its conjuncts packed together. One of them usually decides it, at a fraction of the cost
 * of walking the formula. */
typedef struct {
    const Term *formula;
    bool is_negated; /* the conjuncts are those of its negation */
    ARRAY(struct Limit) limits;
} Sieve;

Sieve sieve_new(Arena *arena, const Term *formula);
/* As ranges_simplify. */
const Term *sieve_simplify(Arena *arena, const Ranges *ranges, const Sieve *self);

#endif
