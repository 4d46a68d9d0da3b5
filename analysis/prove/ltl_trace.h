/* A run of the product as the property sees it. */
#ifndef DWINDLE_PROVE_LTL_TRACE_H
#define DWINDLE_PROVE_LTL_TRACE_H

#include "buchi/product.h"
#include "model/counterexample.h"

/* The word leaves unknown what the evidence does not fix. If the formula has no X, one letter may
 * stand for several that agree with it. */
typedef struct {
    Word word;
    const Span *places; /* for each position, the step that led to it; not always set */
} Trace;

/* The trace of a checked counterexample. `atoms` are the formulas behind the alphabet. */
Trace trace_of(Arena *arena, const Product *product, const Alphabet *alphabet, Terms atoms,
               bool ignores_stuttering, const Counterexample *counterexample);

/* In words, why the property's formula is false of the trace, which it must be. */
const char *trace_explain(Arena *arena, const Trace *self, const Property *property);

#endif
