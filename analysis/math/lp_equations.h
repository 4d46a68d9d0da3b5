/* Sparse systems of linear equations, solved exactly. */
#ifndef DWINDLE_MATH_LP_EQUATIONS_H
#define DWINDLE_MATH_LP_EQUATIONS_H

#include "math/lp_row.h"

/* The row's value when variable v is values[v]. */
void row_evaluate(RowStore *store, const Row *self, const mpq_t *values, mpq_ptr result);

/* Makes every row 0, by Gaussian elimination, which changes the rows. `values` has one entry
 * for each variable, all 0 at first; those that the equations leave open stay so. */
SearchOutcome equations_solve(RowStore *store, Budget *budget, Rows equations, mpq_t *values,
                              int variable_count);

#endif
