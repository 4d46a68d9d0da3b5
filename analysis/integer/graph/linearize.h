/* The value of a term on a branch of integer/graph/symbolic.h. Results are added to the lists
 * given. */
#ifndef DWINDLE_INTEGER_GRAPH_LINEARIZE_H
#define DWINDLE_INTEGER_GRAPH_LINEARIZE_H

#include "integer/graph/symbolic.h"

/* Returns the first new symbol. */
int linearize_add_symbols(const Executor *executor, Branch *branch, int count);

/* Each branch in `results` has the term's value as its `result`. */
void linearize_value(const Executor *executor, const Branch *branch, const Term *term,
                     Branches *results);

/* Splits into the branches on which the formula holds and fails. A list may be NULL. */
void linearize_formula(const Executor *executor, const Branch *branch, const Term *formula,
                       Branches *holds, Branches *fails);

#endif
