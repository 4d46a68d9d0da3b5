/* Linear invariants of a graph. */
#ifndef DWINDLE_INTEGER_GRAPH_INVARIANTS_H
#define DWINDLE_INTEGER_GRAPH_INVARIANTS_H

#include "integer/graph/graph.h"
#include "model/options.h"

/* Strengthens the invariants of the nodes from `first_node` on, which is at least 1, and removes
 * the arcs that they rule out. When the budget ends, the remaining nodes stay as they are. */
void invariants_find(Arena *arena, Budget *budget, const Options *options, Graph *graph,
                     int first_node);

#endif
