/* Invariants such as "x is even" or "end - p is a multiple of 4". */
#ifndef DWINDLE_INTEGER_GRAPH_CONGRUENCES_H
#define DWINDLE_INTEGER_GRAPH_CONGRUENCES_H

#include "integer/graph/graph.h"
#include "model/options.h"

/* Finds the congruences of every node. If they rule out an arc or sharpen a relaxed guard, as
 * p < end becomes p <= end - 4, the graph is changed accordingly and the result is true. */
bool congruences_apply(Arena *arena, Budget *budget, const Options *options, Graph *graph);

#endif
