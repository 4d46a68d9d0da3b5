/* Splitting arcs by values of which the invariants leave only a few. */
#ifndef DWINDLE_INTEGER_GRAPH_ENUMERATE_H
#define DWINDLE_INTEGER_GRAPH_ENUMERATE_H

#include "integer/graph/graph.h"
#include "model/options.h"

typedef enum {
    /* In (i + 1) % 64 with 0 <= i < 64, the quotient is 0 or 1, and each case is linear. */
    ENUMERATE_QUOTIENTS,
    /* Then the remainders too, each of which makes a congruence. */
    ENUMERATE_REMAINDERS,
} Enumeration;

/* Splits the relaxed transitions of the open arcs from `first_node` on; true if it split any. */
bool enumerate_arcs(Arena *arena, Budget *budget, const Options *options, Graph *graph,
                    int first_node, Enumeration enumeration);

#endif
