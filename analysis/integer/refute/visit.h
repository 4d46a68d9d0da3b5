/* A path from the start of the graph, together with the states that it reaches. */
#ifndef DWINDLE_INTEGER_REFUTE_VISIT_H
#define DWINDLE_INTEGER_REFUTE_VISIT_H

#include "base/random.h"
#include "integer/refute/cycle.h"

typedef struct Visit {
    const struct Visit *parent; /* NULL at the start */
    int node;
    int length;            /* of the path */
    int arc;               /* from the parent, unless that is a shortcut */
    const Cycle *shortcut; /* or NULL */
    Transition step;       /* from the parent */
    Transition reach;      /* its successors are the states reached, from whatever state */
} Visit;

typedef ARRAY(const Visit *) Visits;

const Visit *visit_start(Refuter *refuter);
/* These two give NULL if no state is reached. An arc that is not linear is taken from one state. */
const Visit *visit_by_arc(Refuter *refuter, const Visit *self, int arc);
/* Any number of rounds of a linear cycle, with a stride that some state of the visit can keep. */
const Visit *visit_by_shortcut(Refuter *refuter, const Visit *self, const Cycle *cycle);

/* Of the node and the states, as they are written. */
uint64_t visit_hash(const Visit *self);
/* Whether the path ends with the cycle, or with its shortcut. */
bool visit_ends_with(const Visit *self, const Cycle *cycle);

/* These give a state that the visit reaches, or NULL. */

/* Its choices are near random values from `low` to `high`. */
const Num *visit_pick_state(Arena *arena, Refuter *refuter, const Visit *self, Random *random,
                            int low, int high);
const Num *visit_state_in_cases(Arena *arena, Refuter *refuter, const Visit *self,
                                RecurrentCases cases);

/* Pushes the hops that lead to `state`, last one first, and returns their start, or NULL. */
const Num *visit_trace_back(Arena *arena, Refuter *refuter, const Visit *self, const Num *state,
                            Hops *reversed);

#endif
