/* Control-flow refinement: replacing nodes by several versions that know more. */
#ifndef DWINDLE_INTEGER_GRAPH_REFINE_H
#define DWINDLE_INTEGER_GRAPH_REFINE_H

#include "integer/graph/graph.h"

/* Which runs into a node lead to different versions of it. */
typedef enum {
    HISTORY_NONE,
    HISTORY_LAST_ARC,
    /* Those that came to their last head from different nodes. This takes few versions however
     * many paths a loop has, and what is known at the head lasts through the whole body. */
    HISTORY_LAST_SOURCE,
    /* Those that passed from one strongly connected component to the next by different arcs. No
     * loop on the way then joins what the branches before it have told apart. */
    HISTORY_ROUTE,
    /* Those that have shifted different numbers of zero bits into a variable. Congruences can then
     * show that it ends up as 0. */
    HISTORY_ZERO_BITS,
} History;

typedef struct {
    History history;
    int route_length; /* how many components before the region's own a route goes back */
    /* If positive, a version knows each predicate that the arc into it implies, or refutes. For the
     * first `splits` predicates the arc is split until it does one or the other. */
    int splits;
} Refinement;

/* Appends versions of the nodes in the region or on its routes, and moves all their arcs to those.
 * False if that would tell nothing apart or take too many nodes; the graph is then of no use. */
bool refine(Arena *arena, Budget *budget, Graph *graph, Region region, const Refinement *refinement,
            int most_versions);

#endif
