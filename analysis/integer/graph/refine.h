/* Control-flow refinement: replacing nodes by several versions that know more. */
#ifndef DWINDLE_INTEGER_GRAPH_REFINE_H
#define DWINDLE_INTEGER_GRAPH_REFINE_H

#include "integer/graph/graph.h"

typedef struct {
    bool remembers_last_arc; /* each arc into a node leads to a version of its own */
    /* If positive, a version knows each predicate that the arc into it implies, or refutes. For the
     * first `splits` predicates the arc is split until it does one or the other. */
    int splits;
} Refinement;

/* Appends versions of the region's nodes, and moves all their arcs to those. False if that would
 * tell nothing apart or take too many nodes; the graph is then of no use. */
bool refine(Arena *arena, Budget *budget, Graph *graph, Region region, const Refinement *refinement,
            int most_versions);

#endif
