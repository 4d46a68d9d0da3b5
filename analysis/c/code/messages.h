/* Calls that only hand on a message, as `assert` and macros for logging make them. Their constant
 * numbers are often `__LINE__`, and no answer depends on those. */
#ifndef DWINDLE_C_CODE_MESSAGES_H
#define DWINDLE_C_CODE_MESSAGES_H

#include "c/code/code.h"

/* Whether the instruction passes a string literal to a failed assertion, to `printf` or the like
 * without using its result, or to a function with no body and no contract. */
bool code_is_message(const Code *self, const Instruction *instruction);

#endif
