/* From a graph without open arcs to the proof that the checker reads and people are shown. */
#ifndef DWINDLE_INTEGER_GRAPH_EVIDENCE_H
#define DWINDLE_INTEGER_GRAPH_EVIDENCE_H

#include "integer/graph/graph.h"
#include "model/proof.h"

/* As far as the budget goes, the invariants keep only what the proof needs. */
const Proof *evidence_from_graph(Arena *arena, Budget *budget, const Graph *graph);

#endif
