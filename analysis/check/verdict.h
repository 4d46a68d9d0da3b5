/* The only way to the verdicts `proved` and `refuted`. */
#ifndef DWINDLE_CHECK_VERDICT_H
#define DWINDLE_CHECK_VERDICT_H

#include "check/obligations.h"
#include "model/result.h"

/* Checks the one piece of evidence in `result` against its loop or system, and sets the verdict.
 * Evidence that does not pass is removed, and the verdict is `unknown` with the reason. */
CheckOutcome check_verdict(Arena *arena, Budget *budget, Domain domain, Result *result);

/* The obligations of a checked result, over the model as it was read. */
Obligations check_certificate(Arena *arena, Domain domain, const Result *result);

#endif
