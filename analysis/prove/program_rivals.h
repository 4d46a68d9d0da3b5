/* Code that may run at a time of its own: handlers, threads and start-up code. */
#ifndef DWINDLE_PROVE_PROGRAM_RIVALS_H
#define DWINDLE_PROVE_PROGRAM_RIVALS_H

#include "prove/program_run.h"

/* What the evidence for a verdict speaks of. */
typedef struct {
    const bool *variables; /* for each of the Code */
    bool reads_through_pointers;
} Relevance;

/* Adds an `unless` for each such function that may write something relevant. */
void rivals_doubt(const RunGoal *goal, Relevance relevance, Result *result);

#endif
