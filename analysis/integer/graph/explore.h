/* From a system to the prover's graph, by following every feasible path between cut locations. */
#ifndef DWINDLE_INTEGER_GRAPH_EXPLORE_H
#define DWINDLE_INTEGER_GRAPH_EXPLORE_H

#include "integer/graph/graph.h"
#include "integer/graph/skeleton.h"

typedef enum {
    /* One node for each junction. */
    EXPLORE_LOCATIONS,
    /* At each head, one node for each reachable cell. A variable's values are cut into intervals
     * at the constants that guards compare it with, and a cell is one interval for each variable.
     * Cells decide those guards, so even a long chain of branches has few paths from one. */
    EXPLORE_CELLS,
    /* As cells, but a value that a path determines is an interval of its own, until the variable
     * has had too many. So the graph is exact for a variable that runs through few values. */
    EXPLORE_VALUES,
    /* One node for each junction, and one arc for each path of edges, feasible or not, whose
       transition allows everything. This is quick to build, and good for concrete runs only. */
    EXPLORE_EDGES,
} Exploration;

/* False if the budget ends first. Every arc is open. The arcs are
 * relaxed only if `relaxes`. */
bool explore(Arena *arena, Budget *budget, const Skeleton *skeleton, Exploration exploration,
             bool relaxes, Graph *graph);

#endif
