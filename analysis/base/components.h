/* Strongly connected components of a directed graph. */
#ifndef DWINDLE_BASE_COMPONENTS_H
#define DWINDLE_BASE_COMPONENTS_H

#include "base/array.h"

typedef struct {
    int count;
    /* For each vertex. An arc never leads to a component with a higher number. */
    int *of;
} Components;

/* `successors` has one list for each vertex. Uses no recursion. */
Components components_find(Arena *arena, int vertex_count, const Ints *successors);

#endif
