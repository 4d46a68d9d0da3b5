/* What keeps the cycle of a counterexample going. */
#ifndef DWINDLE_PROVE_PROGRAM_WAITS_H
#define DWINDLE_PROVE_PROGRAM_WAITS_H

#include "c/code/code.h"
#include "model/counterexample.h"
#include "model/result.h"

/* The edges of its cycle. */
Strides run_cycle(Arena *arena, const Counterexample *run);
/* The instruction that a sighting speaks of, if it has this operation; otherwise NULL. */
const Instruction *sighted_instruction(const Code *code, Sighting sighting, Operation operation);

/* Adds to `waits_for` each OP_READ or OP_CALL, as `operation` says, whose value decides a test that
 * could leave one of the cycle's loops. */
void waits_find(Arena *arena, const Code *code, Operation operation, Result *result);

#endif
