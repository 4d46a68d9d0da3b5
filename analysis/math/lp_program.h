/* A linear program as it was stated, shared by the engines behind math/lp.h. */
#ifndef DWINDLE_MATH_LP_PROGRAM_H
#define DWINDLE_MATH_LP_PROGRAM_H

#include "math/lp.h"
#include "math/lp_row.h"

typedef ARRAY(bool) LpFlags;

typedef struct {
    LpFlags is_nonnegative; /* for each variable */
    Rows rows;              /* each is at least 0, or equal to 0 */
    LpFlags is_equation;    /* for each row */
    int64_t entry_count;
    Row objective; /* to be minimised; it has no constant */
} LpProgram;

/* The variables and slacks that may differ from 0. Those added later have no flag yet. */
typedef struct {
    LpFlags variables;
    LpFlags slacks;
} LpBasis;

#endif
