/* The search for an accepting infinite run. */
#ifndef DWINDLE_INTEGER_REFUTE_REFUTE_H
#define DWINDLE_INTEGER_REFUTE_REFUTE_H

#include "base/log.h"
#include "integer/graph/graph.h"
#include "model/options.h"
#include "model/result.h"

/* Looks for a run that ends up on the open arcs of `graph`, and returns it, or NULL.
 * The prover calls this in turns with its own attempts: `effort` counts the turns from 0,
 * the budget grows with it, and the graph may be another one each time. */
const struct Counterexample *refute(Arena *arena, Budget *budget, Log *log, const Options *options,
                                    const Graph *graph, int effort);

#endif
