/* The exact simplex method, on a sparse tableau of integers. */
#ifndef DWINDLE_MATH_LP_TABLEAU_H
#define DWINDLE_MATH_LP_TABLEAU_H

#include "math/lp_program.h"

/* Each row is an equation in which its basic column has a negative entry, and no other row has
 * that column. With all other columns at 0, a basic column has the sign of its row's constant. */
typedef struct {
    RowStore *store;
    const LpProgram *program;
    int loaded;  /* how many of the program's rows are in it */
    Rows rows;   /* without equations that others imply */
    Ints basic;  /* for each row, its basic column */
    Ints row_of; /* for each variable, the row in which it is basic, or -1 */
    Row gain;    /* a positive multiple of minus the objective, over the other columns */
    bool is_infeasible;
} Tableau;

/* Takes in what was added to the program, and goes on from the current basis, or from as much of
 * `start` as it can reach. After LP_GAVE_UP it may be called again. */
LpOutcome tableau_minimize(Tableau *self, Budget *budget, const LpBasis *start);
Num tableau_value(const Tableau *self, int variable);

#endif
