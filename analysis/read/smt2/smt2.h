/* Reads an integer transition system in the Termination Competition's SMT-LIB format. */
#ifndef DWINDLE_READ_SMT2_SMT2_H
#define DWINDLE_READ_SMT2_SMT2_H

#include "base/diagnostic.h"
#include "model/system.h"

typedef struct {
    System system; /* every edge is exact and accepting; empty if there is an error */
    Span span;     /* the name of the transition relation: the place of the goal */
    Diagnostics diagnostics;
} Smt2File;

/* Stops at the first error. */
Smt2File smt2_read(Arena *arena, const Source *source);

#endif
