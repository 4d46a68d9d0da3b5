/* Whether the memory that a run makes up could exist. */
#ifndef DWINDLE_C_SEARCH_SHAPE_H
#define DWINDLE_C_SEARCH_SHAPE_H

#include "base/map.h"
#include "c/run/machine.h"

typedef struct {
    Arena *arena;
    bool has_cyclic_lists;
    Map links;   /* from the origin of a made-up object to the Ints of those that it leads to */
    Map records; /* the types of those that were read in made-up objects */
} Shape;

/* Adds a value that the environment has chosen. False if its links then form a cycle, or if it lies
 * at an address that the environment has only made up as a number. */
bool shape_admits(Shape *self, Machine *machine, const Choice *choice, Datum value);

#endif
