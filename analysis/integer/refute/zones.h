/* From a candidate for a recurrent set to its cases and moves. */
#ifndef DWINDLE_INTEGER_REFUTE_ZONES_H
#define DWINDLE_INTEGER_REFUTE_ZONES_H

#include "integer/refute/refuter.h"
#include "math/polynomial.h"

/* A constraint over the graph's variables and a zone's products; with a modulus, an equation modulo
 * it. */
typedef struct {
    Constraint constraint;
    Num modulus;
} Fact;

typedef ARRAY(Fact) Facts;

typedef struct {
    Ints arcs;
    int target; /* the number of a zone */
} Way;

typedef ARRAY(Way) Ways;

/* The states of a node that meet all facts of some piece, and the ways that they may take. */
typedef struct {
    int node;
    Products products;
    ARRAY(Facts) pieces;
    Ways ways;
    Affines distance; /* as in RecurrentCase */
} Zone;

typedef ARRAY(Zone) Zones;

Facts facts_from_constraints(Arena *arena, Constraints constraints);

/* The states `state` + k * `stride` of the node, for k >= 0. Sets `round` to k as a function of
 * them. */
Facts facts_of_ray(Arena *arena, const Refuter *refuter, int node, const Num *state,
                   const Num *stride, Affine *round);
/* A copy with simple facts first, which also makes them the last to be left out. */
Facts facts_in_reading_order(Arena *arena, Facts self);

/* Adds a zone of one piece and one way. */
void zones_add(Arena *arena, const Refuter *refuter, Zones *self, Facts piece, Way way);

/* The zone over the system's variables, with no moves yet. */
RecurrentCase zone_case(Arena *arena, const Refuter *refuter, const Zone *self);

/* Adds moves along `ways` to the case `from` until each of its states has one. With SEARCH_NONE,
 * the state of the graph in `stuck`, if that is given, can have none. */
SearchOutcome cases_find_moves(Arena *arena, Refuter *refuter, RecurrentCases cases, int from,
                               Ways ways, Num *stuck);

/* Whether the zones are recurrent, acceptance aside. The cases leave out facts that prove needless,
 * and live among the results. What `is_likely` to succeed may overdraw the budget. */
bool zones_close(Refuter *refuter, Zones self, bool is_likely, RecurrentCases *cases);

#endif
