/* Deciding goals. Each function returns a result whose evidence has passed the checker,
 * and leaves its `goal` to the caller. */
#ifndef DWINDLE_PROVE_PROVE_H
#define DWINDLE_PROVE_PROVE_H

#include "base/budget.h"
#include "base/log.h"
#include "model/options.h"
#include "model/result.h"

/* `proved` if the system has no accepting infinite run, `refuted` if it has one. */
Result prove_system(Arena *arena, Budget *budget, Log *log, const Options *options,
                    const System *system);

/* Termination from every state, or a function of the class that the options ask for. */
Result prove_loop(Arena *arena, Budget *budget, Log *log, const Options *options, const Loop *loop);
/* The same verdict, without a log or a look at the other domain. */
Result prove_loop_plainly(Arena *arena, Budget *budget, const Options *options, const Loop *loop);

#endif
