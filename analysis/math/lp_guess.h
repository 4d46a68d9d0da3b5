/* A guess at a linear program's answer, by GLPK in floating point. Nothing in it is trusted. */
#ifndef DWINDLE_MATH_LP_GUESS_H
#define DWINDLE_MATH_LP_GUESS_H

#include "math/lp_program.h"

typedef struct {
    LpOutcome outcome;
    LpBasis basis;
    /* For each variable: its value seems to differ from 0. */
    bool *is_nonzero;
    /* For each row: its multiplier in the proof of optimality or infeasibility seems to. */
    bool *is_needed;
    /* After LP_INFEASIBLE: the basic column that cannot meet its bound, or 0 if none is known. */
    int stuck_column;
} LpGuess;

/* `start` is the basis of an earlier guess for the same program, or is empty. */
LpGuess lp_guess(Arena *arena, Budget *budget, const LpProgram *program, const LpBasis *start);

#endif
