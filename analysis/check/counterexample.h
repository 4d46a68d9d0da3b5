/* Checking the evidence for an infinite run. check/run.h gives the run itself. */
#ifndef DWINDLE_CHECK_COUNTEREXAMPLE_H
#define DWINDLE_CHECK_COUNTEREXAMPLE_H

#include "check/obligations.h"
#include "model/counterexample.h"

/* Checks the evidence's form, replays the stem, and decides the obligations of the repeated legs
 * and of the recurrent set. */
Check check_counterexample(Arena *arena, Budget *budget, const System *system,
                           const Counterexample *counterexample);

/* For a certificate of evidence that passed: those obligations, and one for each replayed leg. */
Obligations counterexample_obligations(Arena *arena, const System *system,
                                       const Counterexample *counterexample);

#endif
