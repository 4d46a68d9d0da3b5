/* Linear programs for one level of a ranking function over a region: a function for each node,
 * or a nested tuple of them, that no arc of the region increases. */
#ifndef DWINDLE_INTEGER_GRAPH_FUNCTIONS_H
#define DWINDLE_INTEGER_GRAPH_FUNCTIONS_H

#include "integer/graph/graph.h"

typedef struct {
    const Graph *graph;
    Region region;
    const Transition *steps; /* for each arc of the region */
    const int *position;     /* for each node of the graph: its place in the region */
    /* The nodes' functions differ in their constants only: a smaller program, a plainer proof. */
    bool is_shared;
} FunctionSearch;

FunctionSearch function_search_new(Arena *arena, const Graph *graph, Region region);

typedef enum {
    DEMAND_STAY, /* no component grows */
    DEMAND_FALL, /* f_1 loses 1, and f_i loses 1 - f_(i-1) */
    DEMAND_RANK, /* that, and the last component is not negative */
} Demand;

/* For each arc of the region, DEMAND_FALL if some function loses 1 there; one function does so on
 * all of them. NULL if there is no such arc. */
Demand *functions_find_falling(Arena *arena, Budget *budget, const FunctionSearch *search);

/* Small functions with integer coefficients that meet each arc's demand, or NULL.
 * Component i of the region's node k is at [k * depth + i]. */
Affine *functions_find(Arena *arena, Budget *budget, const FunctionSearch *search, int depth,
                       const Demand *demands);

#endif
