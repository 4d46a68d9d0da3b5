/* Bounds on the results of recursive functions. */
#ifndef DWINDLE_PROVE_PROGRAM_PROMISES_H
#define DWINDLE_PROVE_PROGRAM_PROMISES_H

#include "prove/program_attempt.h"

/* Promises that hold, of the functions that the goal's code may call; none if the budget ends. */
Promises promises_find(const Attempts *attempts, Budget *budget, int loop);

#endif
