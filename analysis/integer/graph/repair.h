/* The search for refinements under which the open arcs of a graph can be ranked. */
#ifndef DWINDLE_INTEGER_GRAPH_REPAIR_H
#define DWINDLE_INTEGER_GRAPH_REPAIR_H

#include "base/log.h"
#include "integer/graph/graph.h"
#include "model/options.h"

typedef struct {
    int refinements;   /* how many may be applied on top of each other */
    int phases;        /* the depth of nested functions */
    int most_versions; /* of one refinement */
    int64_t work;      /* for one refinement, with its invariants and functions */
} RepairEffort;

/* True if no arc is left open. Otherwise the graph keeps the regions that were repaired. */
bool repair(Arena *arena, Budget *budget, Log *log, const Options *options, Graph *graph,
            RepairEffort effort);

#endif
