/* Cycles of arcs, and the ways to stay on one for ever. */
#ifndef DWINDLE_INTEGER_REFUTE_CYCLE_H
#define DWINDLE_INTEGER_REFUTE_CYCLE_H

#include "integer/refute/zones.h"

/* A candidate for a recurrent set. */
typedef struct {
    Constraints entrance; /* the states of the first zone */
    Zones zones;
    enum { TRAP_UNTESTED, TRAP_CLOSED, TRAP_LEAKS } state;
    RecurrentCases cases; /* once it is closed */
} Trap;

typedef struct {
    Ints arcs;
    bool is_linear;
    bool is_recurrent;
    bool can_repeat;     /* it can be taken twice in a row */
    Transition step;     /* one round */
    bool is_translation; /* each round but the first changes the state by the same constants */

    bool is_studied;
    bool is_target; /* for the caller's use */
    ARRAY(Trap) traps;
    ARRAY(Transition) rays; /* its `progression_endless` at the rates that have a solution */
} Cycle;

/* A recurrent set, and a state of the graph in its first case. */
typedef struct {
    const Num *state;
    RecurrentCases cases;
} Entry;

/* The one Cycle for these arcs. */
Cycle *cycle_find(Refuter *refuter, Ints arcs);

/* A shortest cycle of recurrent arcs that starts with this one. With `checks_pairs`, each of its
 * arcs can follow the one before, and it is NULL if none is found. */
Cycle *cycle_through(Refuter *refuter, int arc, bool checks_pairs);
/* Whether all of them are, and one accepts. */
bool arcs_are_recurrent(const Refuter *refuter, Ints arcs);

/* Whether some state may stay on the cycle in an accepting run that `cycle_enter` would find. */
bool cycle_is_promising(Refuter *refuter, Cycle *self);
/* Looks among the successors of `reach` for a state that stays on the cycle. */
bool cycle_enter(Refuter *refuter, Cycle *self, const Transition *reach, Entry *entry);
/* Tries harder for one state, which a run suggests. */
bool cycle_enter_at(Refuter *refuter, Cycle *self, const Num *state, Entry *entry);

#endif
