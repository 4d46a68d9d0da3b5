/* The calls of PPL behind math/polyhedron.h, with its contracts. They take a polyhedron as it is,
 * over the variables 0..dimension-1. */
#ifndef DWINDLE_MATH_DOUBLE_DESCRIPTION_H
#define DWINDLE_MATH_DOUBLE_DESCRIPTION_H

#include "math/polyhedron.h"

bool double_description_project(Arena *arena, Budget *budget, Constraints self, int dimension,
                                int kept, Constraints *result);
bool double_description_join(Arena *arena, Budget *budget, Constraints a, Constraints b,
                             int dimension, Constraints *result);
/* Reads > as >=. */
bool double_description_generators(Arena *arena, Budget *budget, Constraints self, int dimension,
                                   Generators *result);

/* A closed polyhedron that starts empty and grows, without repeating the earlier work. */
typedef struct {
    int dimension;
    struct ppl_Polyhedron_tag *polyhedron; /* NULL at first */
} Envelope;

/* Adds the generators, and gives the constraints of all so far. The first call that adds anything
 * must bring a point. After a failure the envelope can only be cleared. */
bool envelope_grow(Arena *arena, Budget *budget, Envelope *self, Generators generators,
                   Constraints *result);
void envelope_clear(Envelope *self);

#endif
