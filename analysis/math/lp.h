/* Exact linear programming over the rationals. Every answer is exact, and repeatable. */
#ifndef DWINDLE_MATH_LP_H
#define DWINDLE_MATH_LP_H

#include "base/budget.h"
#include "math/affine.h"

typedef enum { LP_OPTIMAL, LP_INFEASIBLE, LP_UNBOUNDED, LP_GAVE_UP } LpOutcome;

typedef struct Lp Lp;

/* A program with the free variables 0..variable_count-1. */
Lp *lp_new(int variable_count);
void lp_delete(Lp *self);

/* The answers are the same, though not always the point. By default an exact tableau goes first.
 * If it takes long or the program is dense, GLPK makes a guess, which is confirmed exactly or
 * repaired by the tableau. */
typedef enum { LP_ENGINE_AUTOMATIC, LP_ENGINE_TABLEAU, LP_ENGINE_GLPK } LpEngine;
void lp_set_engine(Lp *self, LpEngine engine);

/* Returns the new variable's number. */
int lp_add_variable(Lp *self, bool nonnegative);
/* Copies the constraint, which must not be strict. */
void lp_add(Lp *self, Constraint constraint);
/* The number of coefficients in the constraints so far. */
int64_t lp_entry_count(const Lp *self);

/* A constant objective asks only for a feasible point. Variables and constraints may be added
 * between calls, and each call starts from where the last one ended. */
LpOutcome lp_minimize(Lp *self, Budget *budget, Affine objective);
/* After LP_OPTIMAL: the values at an optimal basic solution. */
Num lp_value(const Lp *self, int variable);
Num lp_evaluate(const Lp *self, Affine form);

/* Looks for a rational point; strict constraints are strict. On SEARCH_FOUND, sets
 * point[0..dimension-1]; `dimension` may be 0, or differ from that of the constraints. */
SearchOutcome lp_find_point(Budget *budget, Constraints constraints, Num *point, int dimension);

/* True only if `conclusion` holds on each point of `domain` that meets the premises. Complete over
 * the rationals within the budget; over the integers it only rounds each constraint. */
bool lp_implies(Budget *budget, Domain domain, Constraints premises, Constraint conclusion);

#endif
