/* The order in which the systems for one goal of a C program are tried. */
#ifndef DWINDLE_PROVE_PROGRAM_LADDER_H
#define DWINDLE_PROVE_PROGRAM_LADDER_H

#include "prove/program_attempt.h"
#include "prove/program_run.h"

typedef struct {
    int loop;                       /* NO_INDEX for termination */
    bool starts[START_AT_MAIN + 1]; /* those to try; the last is the real one */
    bool proves_from_main;          /* the model has all the calls that lead to the loop */
    const RunGoal *goal;            /* to execute a counterexample for */
    Budget *whole;                  /* which pays for that */
} Ladder;

/* With a verdict, `start` is where its system starts. */
Result ladder_climb(const Attempts *attempts, Budget *budget, Ladder ladder, Start *start);

#endif
