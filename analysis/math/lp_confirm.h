/* Turns a floating-point guess into an exact answer, if the guess is right. */
#ifndef DWINDLE_MATH_LP_CONFIRM_H
#define DWINDLE_MATH_LP_CONFIRM_H

#include "math/lp_guess.h"

/* True only if the guessed outcome, LP_OPTIMAL or LP_INFEASIBLE, is exactly right.
 * For LP_OPTIMAL, `point`, with an initialised entry for each variable, is then a solution. */
bool lp_confirm(Budget *budget, const LpProgram *program, const LpGuess *guess, mpq_t *point);

#endif
