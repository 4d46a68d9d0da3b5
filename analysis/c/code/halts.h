/* Loops with no exit and no effect, such as `while (1);`, with which firmware stops. */
#ifndef DWINDLE_C_CODE_HALTS_H
#define DWINDLE_C_CODE_HALTS_H

#include "c/code/code.h"

/* Whether a run that gets to the instruction stays in the function for ever, and does nothing but
 * jump, run idle assembly, and call functions that do no more than that. */
bool code_halts_at(const Code *code, int function, int instruction);

#endif
