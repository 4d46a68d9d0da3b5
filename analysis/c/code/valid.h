/* The rules of Code that its structs do not express. */
#ifndef DWINDLE_C_CODE_VALID_H
#define DWINDLE_C_CODE_VALID_H

#include "c/code/code.h"

/* Whether each instruction has the operands that it needs, of the right kinds of type, names only
 * static variables and its own function's, and leads to another instruction. The numbers of
 * variables and functions must be in range. */
bool code_is_valid(const Code *self);

#endif
