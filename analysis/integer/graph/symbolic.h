/* Symbolic execution with linear constraints. A disjunction, a choice or the sign of a dividend
 * splits a branch in two; a value that is not linear becomes a new symbol with linear bounds.
 * The branches that come out cover every way in which the one that went in can go on. */
#ifndef DWINDLE_INTEGER_GRAPH_SYMBOLIC_H
#define DWINDLE_INTEGER_GRAPH_SYMBOLIC_H

#include "base/budget.h"
#include "integer/graph/skeleton.h"
#include "math/interval.h"

/* The constraints of a branch, as a list that branches share. */
typedef struct Fact {
    Constraint constraint;
    bool is_type_bound; /* an end of a 32-bit or 64-bit signed type, on an input */
    const struct Fact *earlier;
} Fact;

/* Its arrays are shared with other branches and never changed. */
typedef struct {
    const Fact *facts;
    int symbol_count;
    const Interval *bounds; /* of each symbol */
    const Affine *values;   /* of each live variable of the system, over the symbols */
    const Interval *ranges; /* of those values */
    const struct Division *divisions;
    bool is_linear;     /* no value has been approximated */
    bool has_relations; /* some fact has several symbols */
    bool may_be_empty;  /* the facts may contradict each other in a way that bounds cannot show */
    int first_input;    /* the symbol of the current edge's first input */
    Affine result;      /* of the term just evaluated */
} Branch;

typedef ARRAY(Branch) Branches;

typedef struct {
    Arena *arena;
    Budget *budget;
    const Skeleton *skeleton;
    int state_symbols; /* the first symbols stand for the state at the start */
} Executor;

/* Symbol i is the value of the system's variable variables[i]. */
Branch branch_new(const Executor *executor, const int *variables);
/* Adds a constraint over the symbols; false if that is seen to leave nothing. */
bool branch_require(const Executor *executor, Branch *self, Constraint constraint);
/* Recomputes the ranges of the variables that are live at `location`. */
void branch_update_ranges(const Executor *executor, Branch *self, int location);
Constraints branch_constraints(Arena *arena, const Branch *self, bool with_type_bounds);
/* False only if the branch is empty. */
bool branch_is_possible(const Executor *executor, Branch *self);

/* Adds the branches after the edge of that number to `results`; not all of them if the budget is
 * used up. */
void branch_take(const Executor *executor, const Branch *self, int number, Branches *results);

#endif
