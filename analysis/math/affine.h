/* Sparse affine forms and linear constraints over numbered variables.
 * Both are immutable values; a result may share storage with the arguments. */
#ifndef DWINDLE_MATH_AFFINE_H
#define DWINDLE_MATH_AFFINE_H

#include "math/num.h"

typedef struct {
    int variable;
    Num coefficient;
} Monomial;

/* Monomials are ordered by variable, and none is zero. All zeroes is the form 0. */
typedef struct {
    const Monomial *items;
    int count;
    Num constant;
} Affine;

typedef ARRAY(Affine) Affines;
typedef ARRAY(Monomial) Monomials;

Affine affine_constant(Num value);
Affine affine_variable(Arena *arena, int variable);
Affine affine_monomial(Arena *arena, Num coefficient, int variable);
/* The sum of monomials in any order, repeated variables included. */
Affine affine_from_monomials(Arena *arena, Monomials monomials, Num constant);
Affine affine_from_dense(Arena *arena, const Num *coefficients, int count, Num constant);
Affine affine_copy(Arena *arena, Affine self);

/* a + factor * b */
Affine affine_add_scaled(Arena *arena, Affine a, Num factor, Affine b);
Affine affine_add(Arena *arena, Affine a, Affine b);
Affine affine_subtract(Arena *arena, Affine a, Affine b);
Affine affine_scale(Arena *arena, Affine self, Num factor);
Affine affine_negate(Arena *arena, Affine self);
Affine affine_plus(Affine self, Num constant);

/* Replaces each variable v by values[v]. */
Affine affine_substitute(Arena *arena, Affine self, const Affine *values);
/* Replaces one variable. */
Affine affine_replace(Arena *arena, Affine self, int variable, Affine value);
/* Replaces each variable v by the variable numbers[v]. */
Affine affine_rename(Arena *arena, Affine self, const int *numbers);
/* Adds `offset` to each variable from `first` on; the order must survive. */
Affine affine_shift(Arena *arena, Affine self, int first, int offset);

Num affine_coefficient(Affine self, int variable);
Num affine_evaluate(Affine self, const Num *values);
/* The gcd of the coefficients, the constant aside; 0 for a constant form. */
Num affine_content(Affine self);
/* The least positive integer whose multiple of `self` has only integers in it. */
Num affine_denominator(Affine self);
/* The size of its largest number, as num_bits measures it. */
int affine_bits(Affine self);
/* One more than the highest variable; 0 for a constant form. */
int affine_dimension(Affine self);
/* Equality of the linear parts. */
bool affine_same_direction(Affine a, Affine b);
bool affine_equal(Affine a, Affine b);
uint64_t affine_hash(Affine self);
/* "2*x - y + 1". NULL names give v0, v1 and so on. */
const char *affine_string(Arena *arena, Affine self, const char *const *names);

typedef enum { RELATION_AT_LEAST, RELATION_GREATER, RELATION_EQUAL } Relation;

/* form >= 0, form > 0 or form = 0 */
typedef struct {
    Affine form;
    Relation relation;
} Constraint;

/* A conjunction. */
typedef ARRAY(Constraint) Constraints;

/* 0 >= 1 */
Constraint constraint_false(void);
bool constraint_holds(Constraint self, const Num *values);
/* Whether it has no variable and is true, or false. */
bool constraint_is_true(Constraint self);
bool constraint_is_false(Constraint self);
bool constraint_equal(Constraint a, Constraint b);
/* The same points of `domain`, with coprime integer coefficients, of which an equation's first
 * is positive. Over the integers the constant is rounded and the result is not strict. */
Constraint constraint_normalize(Arena *arena, Constraint self, Domain domain);
/* The normalised complement of an inequality. */
Constraint constraint_negate(Arena *arena, Constraint self, Domain domain);
/* Adds the multiple of `equation` that removes `variable`, which the equation has, and normalises.
 * A constraint without the variable stays as it is. */
Constraint constraint_cancel(Arena *arena, Constraint self, Affine equation, int variable,
                             Domain domain);
/* As people write it, with no negative coefficient: "x >= y + 1". `equals` is "=" or "==". */
const char *constraint_string(Arena *arena, Constraint self, const char *const *names,
                              const char *equals);

/* A deep copy. */
Constraints constraints_copy(Arena *arena, Constraints self);
/* One equation for each coordinate. */
Constraints constraints_of_point(Arena *arena, const Num *point, int dimension);
/* A new array of both, which may be pushed to. */
Constraints constraints_concat(Arena *arena, Constraints a, Constraints b);
/* A new array with one more constraint. */
Constraints constraints_with(Arena *arena, Constraints self, Constraint extra);
/* A new array in which each equation has become two inequalities. */
Constraints constraints_as_inequalities(Arena *arena, Constraints self);
Constraints constraints_substitute(Arena *arena, Constraints self, const Affine *values);
bool constraints_hold(Constraints self, const Num *values);
bool constraints_contain(Constraints self, Constraint constraint);
int constraints_dimension(Constraints self);
/* Normalises each constraint, keeps the tightest of parallel ones and joins opposite ones into an
 * equation. Uses no LP. False if that shows a contradiction; `result` is then 0 >= 1. */
bool constraints_tidy(Arena *arena, Constraints self, Domain domain, Constraints *result);

#endif
