/* Deciding a goal of a C program from one start, on ever more precise systems. */
#ifndef DWINDLE_PROVE_PROGRAM_ATTEMPT_H
#define DWINDLE_PROVE_PROGRAM_ATTEMPT_H

#include "prove/prove.h"
#include "read/program_system.h"

typedef struct {
    Arena *arena;
    Budget *budget;
    Log *log;
    const Options *options;
    const Program *program;
} Attempts;

/* `loop` is NO_INDEX for termination. Refutes only from a start that real runs have. */
Result attempt_goal(const Attempts *self, int loop, Start start);

#endif
