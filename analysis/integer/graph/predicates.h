/* Conditions by which it may pay to tell the states of a region apart. */
#ifndef DWINDLE_INTEGER_GRAPH_PREDICATES_H
#define DWINDLE_INTEGER_GRAPH_PREDICATES_H

#include "integer/graph/graph.h"

/* For each node of the graph, inequalities over its live variables, the most promising first; none
 * outside the region. They tell whether the arcs move a guard's expression, or a variable, up or
 * down. None is the negation of another, and the node's invariant decides none. */
const Constraints *predicates_find(Arena *arena, Budget *budget, const Graph *graph, Region region,
                                   int most);

#endif
