/* From a candidate for a recurrent set to its cases and moves. */
#ifndef DWINDLE_PROVE_REFUTE_ZONES_H
#define DWINDLE_PROVE_REFUTE_ZONES_H

#include "prove/refuter.h"

/* A constraint over the graph's variables; with a modulus, an equation modulo it. */
typedef struct {
    Constraint constraint;
    Num modulus;
} Fact;

typedef ARRAY(Fact) Facts;

typedef struct {
    Ints arcs;
    int target; /* the number of a zone */
} Way;

/* The states of a node that meet all facts of some piece, and the ways that they may take. */
typedef struct {
    int node;
    ARRAY(Facts) pieces;
    ARRAY(Way) ways;
} Zone;

typedef ARRAY(Zone) Zones;

Facts facts_from_constraints(Arena *arena, Constraints constraints);

/* Adds a zone of one piece and one way. */
void zones_add(Arena *arena, const Refuter *refuter, Zones *self, Facts piece, Way way);

/* Adds to `moves` until each state of the zone has one into its target. With SEARCH_NONE, the state
 * of the graph in `stuck` has no way to do that. */
SearchOutcome zones_find_moves(Arena *arena, Refuter *refuter, Zones self, int zone, Moves *moves,
                               Num *stuck);

/* Whether the zones are recurrent, acceptance aside. The cases leave out facts that prove needless,
 * and live among the results. */
bool zones_close(Refuter *refuter, Zones self, RecurrentCases *cases);

#endif
