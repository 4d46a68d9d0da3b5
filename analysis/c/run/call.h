/* Calls, returns and the library's primitives. Each of these moves on to the next instruction
 * unless it fails. */
#ifndef DWINDLE_C_RUN_CALL_H
#define DWINDLE_C_RUN_CALL_H

#include "c/run/evaluate.h"

/* A new call with arbitrary locals. */
void call_push(Machine *self, int function);
void call_execute(Machine *self, const Instruction *call);
void call_return(Machine *self);
/* Ends the innermost call, and the lives of its objects. */
void call_pop(Machine *self);
/* Within a model that cannot go on, lets the innermost summary take over. */
void call_give_up(Machine *self);
/* Whether the innermost call serves a model that has a summary, as a comparison serves `qsort`. */
bool call_is_back_from_model(const Machine *self);
/* An object that lives as long as the innermost call. */
Datum call_allocate(Machine *self, Datum size);

void primitive_execute(Machine *self, const Instruction *instruction);

#endif
