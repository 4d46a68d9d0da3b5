/* Concrete runs of the graph. They reach deep states cheaply, and suggest recurrent sets. */
#ifndef DWINDLE_INTEGER_REFUTE_SIMULATION_H
#define DWINDLE_INTEGER_REFUTE_SIMULATION_H

#include "integer/refute/refuter.h"

typedef struct {
    int node;
    const Num *state;

    uint64_t seed;    /* decides among arcs; 0 takes the nearest way */
    uint64_t choices; /* the seed for `refuter_take` */
} Simulation;

/* Runs until the budget ends, and looks back now and then. True if the run, whose hops are then in
 * `arena`, passes through a recurrent set. */
bool simulation_run(Arena *arena, Refuter *refuter, Simulation simulation, Hops *hops,
                    RecurrentCases *cases);

#endif
