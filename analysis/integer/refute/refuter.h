/* What the parts of the search for an infinite run share. They work on states of the graph, in
 * which a variable that is dead at the node is 0, and turn to the system only for the evidence. */
#ifndef DWINDLE_INTEGER_REFUTE_REFUTER_H
#define DWINDLE_INTEGER_REFUTE_REFUTER_H

#include "base/log.h"
#include "base/map.h"
#include "integer/graph/graph.h"
#include "model/counterexample.h"
#include "model/options.h"

/* Edges in a row, on terms. Their inputs are numbered variables. */
typedef struct {
    Ints edges;
    int input_count;
    const Term *enabled;
    const Term *const *after; /* each variable of the system */
} Passage;

typedef struct {
    Arena *arena;   /* for this search */
    Arena *results; /* for the evidence */
    Budget *budget;
    Log *log;
    const Options *options;
    const Graph *graph;
    const System *system;
    Domain domain;
    int variable_count; /* of the graph */
    int effort;

    /* For each arc: it is exact and open, and on a cycle of such arcs of which one accepts. */
    const bool *is_recurrent;
    /* For each node: the exact arcs from it that can lead to a recurrent one, and the least number
     * of arcs before an accepting one of those. */
    const Ints *leaving;
    const int *distance;

    const Transition **steps; /* caches, for each arc */
    const Passage **passages;
    Map cycles;
    Map pairs; /* of arcs: whether the second can follow the first */
} Refuter;

/* The arcs `rounds` times, with the same change of the state in each round. */
typedef struct {
    Ints arcs;
    Num rounds;
    const Num *after;
} Hop;

typedef ARRAY(Hop) Hops;

Refuter refuter_new(Arena *results, Budget *budget, Log *log, const Options *options,
                    const Graph *graph);
void refuter_delete(Refuter *self);

static inline const Arc *refuter_arc(const Refuter *self, int arc) {
    return &self->graph->arcs.items[arc];
}

static inline bool refuter_uses(const Refuter *self, Method method) {
    return !self->options->without[method];
}

/* What is found is worth finishing: this work is not taken from the turn, whose clock still runs.
 */
static inline Budget refuter_extra_budget(const Refuter *self, int64_t work) {
    return (Budget){.left = work, .deadline = self->budget->deadline};
}
/* The part of the node's invariant that is about live variables. */
Constraints refuter_invariant(Arena *arena, const Refuter *self, int node);
/* The arc's steps into the invariant of its target. Too many unless the arc is linear. */
const Transition *refuter_step(Refuter *self, int arc);
/* Whether one of them does. */
bool refuter_accepts(const Refuter *self, Ints arcs);
/* The least number of arcs from this one up to an accepting recurrent one. */
int refuter_arc_distance(const Refuter *self, int arc);

enum { SEED_SMALL, SEED_LARGE };

/* A successor of `state`, or NULL. The choices are small, large, or near values that `seed` picks.
 */
const Num *refuter_take(Arena *arena, Refuter *self, int arc, const Num *state, uint64_t seed);

/* The arcs from `state`, or from the variables of the system if that is NULL. */
Passage refuter_passage(Arena *arena, const Refuter *self, Ints arcs, const Term *const *state,
                        int first_input);
/* One arc from the variables of the system, which its inputs follow. */
const Passage *refuter_arc_passage(Refuter *self, int arc);
/* The passage's edges with these inputs. */
Strides passage_strides(Arena *arena, const System *system, const Passage *passage,
                        const Term *const *inputs);

/* The transition from every state to this one. */
Transition transition_to_state(Arena *arena, const Num *state, int variable_count);
/* The successor for the state and choices in `point`. */
const Num *transition_successor(Arena *arena, const Transition *self, const Num *point);
/* The budget for one question, so that a hard one does not end the turn. The next two use it. */
Budget refuter_share(Refuter *self);
SearchOutcome refuter_satisfy(Refuter *self, const Term *formula, Num *point, int dimension);
/* A state and choices that satisfy the guard, or NULL. */
const Num *refuter_solve(Arena *arena, Refuter *self, const Transition *transition);

#endif
