/* The blocks of a system as formulas: all ways from one cut location to the next ones. */
#ifndef DWINDLE_CHECK_BLOCKS_H
#define DWINDLE_CHECK_BLOCKS_H

#include "base/budget.h"
#include "math/interval.h"
#include "model/system.h"

/* Some ways to one location. The terms are over the state at the start of the block, and over
 * further variables for inputs and for the choice among the ways. */
typedef struct {
    int location;
    const Term *condition;
    const Term *accepted; /* whether the way has an accepting edge */
    const Term **state;
    Interval *ranges; /* of the state */
} Arrival;

typedef ARRAY(Arrival) Arrivals;

typedef struct Blocks Blocks;

/* NULL if a cycle avoids the cut locations. With `uses_intervals`, interval arithmetic drops the
 * guards and ways that it can decide; without, the formulas follow the system to the letter. */
Blocks *blocks_new(Arena *arena, const System *system, const bool *is_cut, bool uses_intervals);

/* Ways are then merged wherever they meet, which suits very long blocks. */
void blocks_merge_at_once(Blocks *self);

/* The ends of all blocks that start at `location` in a state that meets `assumption`,
 * except those after which no run can be accepting. The conditions leave `assumption` out. */
Arrivals blocks_follow(Arena *arena, Budget *budget, Blocks *self, int location,
                       const Term *assumption);

#endif
