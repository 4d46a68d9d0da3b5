/* The functions that a call through a pointer may go to. */
#ifndef DWINDLE_C_CODE_TARGETS_H
#define DWINDLE_C_CODE_TARGETS_H

#include "c/code/code.h"

typedef struct Targets Targets;

Targets *targets_find(Arena *arena, const Code *code);

/* For each function, whether the program can have stored it where `pointer` reads it. The pointer
 * may also be null, or lead to unseen code. */
const bool *targets_of(Targets *self, const Expr *pointer);

#endif
