/* Which values can influence control. An approximation of any other value does no harm, and must
 * not keep an edge out of counterexamples. */
#ifndef DWINDLE_C_ABSTRACT_NEEDS_H
#define DWINDLE_C_ABSTRACT_NEEDS_H

#include "c/abstract/flat.h"

typedef struct {
    int words;
    uint64_t *bits;   /* for each location, a set of variables */
    uint64_t *always; /* those of the atoms */
    bool *is_ever_needed;
} Needs;

/* A variable is needed at a location if a guard or an atom may depend on its value there. */
Needs needs_find(const Flat *flat);

static inline bool needs_at(const Needs *self, int location, int variable) {
    return self->bits[(size_t)location * (size_t)self->words + (size_t)variable / 64] >>
               (variable % 64) &
           1;
}

/* What part of an edge is in use: the inputs, and through `visit` the variables. */
typedef struct {
    const Inputs *inputs;
    bool *is_used;
    void (*visit)(void *context, int variable);
    void *context;
} Uses;

/* Adds what the term depends on, through the definitions and constraints of inputs as well. */
void uses_add(Uses *self, const Term *term);
/* Adds what decides whether the edge can be taken. */
void uses_add_guard(Uses *self, const ProgramEdge *edge);

#endif
