/* Calls of unseen code that may be meant never to return, as in `if (step <= 0) fatal();`. */
#ifndef DWINDLE_C_RUN_CONDITIONAL_H
#define DWINDLE_C_RUN_CONDITIONAL_H

#include "c/run/machine.h"

/* The callee of the next instruction, if that is such a call: its result is not used, and a test
 * passes over it, but over no loop and no call of a function that `is_spared` marks, unless that is
 * NULL. Otherwise NULL. */
const CodeFunction *conditional_callee(const Machine *machine, const bool *is_spared);

#endif
