/* The prover's view of a system: few nodes, joined by linear transitions.
 * Every run of the system that can go on to be accepting is a run of the graph. */
#ifndef DWINDLE_INTEGER_GRAPH_GRAPH_H
#define DWINDLE_INTEGER_GRAPH_GRAPH_H

#include "math/grid.h"
#include "math/transition.h"
#include "model/system.h"

/* Some states of one location. A location may have several nodes, and they may overlap. */
typedef struct {
    int location;
    Constraints invariant;
    Congruences congruences;
    Affines tuple; /* the components of its ranking function so far */
} Node;

/* One way through the edges of `path`. */
typedef struct {
    int from;
    int to;
    Ints path; /* numbers of the system's edges */
    /* A variable that is dead at the target may have any `next`. */
    Transition transition;
    /* More steps in fewer constraints: without the bounds of 32-bit and wider types. */
    Transition relaxed;
    bool is_accepting;
    bool is_exact;  /* the path has exact edges only */
    bool is_linear; /* each step of `transition` is a step of the path */
    /* It is not yet shown that an accepting run takes the arc only finitely often. */
    bool is_open;
} Arc;

/* Its variables are those of the system that some guard depends on and that live across nodes.
 * A run starts in node 0, which no arc enters, with arbitrary values. */
typedef struct {
    const System *system;
    int variable_count;
    const int *system_variables; /* for each variable, its number in the system */
    const char *const *names;
    const bool *is_cut;      /* for each location: paths end here */
    const bool *is_head;     /* for each location: it is one of those that cut every cycle */
    const bool *const *live; /* for each cut location and variable: it may be read before written */
    ARRAY(Node) nodes;
    ARRAY(Arc) arcs;
} Graph;

/* A copy whose nodes and arcs can be changed. */
Graph graph_copy(Arena *arena, const Graph *self);
/* Drops the nodes that no run reaches, and numbers the others afresh. */
void graph_prune(Arena *arena, Graph *self);

/* For each node, the numbers of the arcs that leave it, or that enter it. */
const Ints *graph_arcs_from(Arena *arena, const Graph *self);
const Ints *graph_arcs_into(Arena *arena, const Graph *self);
const bool *graph_live(const Graph *self, int node);
/* The arc's relaxed transition from the states that meet its source's invariant. */
Transition graph_step(Arena *arena, const Graph *self, const Arc *arc);

/* Nodes that reach each other, with the arcs between them. */
typedef struct {
    Ints nodes;
    Ints arcs;
} Region;

typedef ARRAY(Region) Regions;

/* Every node from `first_node` on, and every arc between two of them. */
Region graph_region_from(Arena *arena, const Graph *self, int first_node);
/* The strongly connected components of `region`, by all of its arcs or by the open ones.
 * An arc never leads to an earlier component. */
Regions graph_split(Arena *arena, const Graph *self, Region region, bool is_open_only);
/* The components from `first_node` on that have an open arc. */
Regions graph_open_regions(Arena *arena, const Graph *self, int first_node);

#endif
