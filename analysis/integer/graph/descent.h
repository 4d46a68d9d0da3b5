/* Ranking over a graph: closing arcs by adding components to the nodes' tuples. */
#ifndef DWINDLE_INTEGER_GRAPH_DESCENT_H
#define DWINDLE_INTEGER_GRAPH_DESCENT_H

#include "integer/graph/graph.h"
#include "model/options.h"

/* Closes what it can of the open arcs among the nodes from `first_node` on, with nested functions
 * of up to `depth` phases; with depth 0, by the shape of the graph alone. Each arc that stays open
 * lies on an accepting cycle of open arcs. True if none does. */
bool descend(Arena *arena, Budget *budget, const Options *options, Graph *graph, int first_node,
             int depth);

#endif
