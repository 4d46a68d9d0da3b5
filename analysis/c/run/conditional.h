/* Calls of unseen code that may be meant never to return, as in `if (step <= 0) fatal();`. */
#ifndef DWINDLE_C_RUN_CONDITIONAL_H
#define DWINDLE_C_RUN_CONDITIONAL_H

#include "c/run/machine.h"

/* Whether the next instruction is such a call, or one like it through a pointer: its result is not
 * used, and a test passes over it, but over no loop and no call of a function that `is_spared`
 * marks, unless that is NULL. In a cycle it must also be the last thing that its branch does. */
bool conditional_is_next(const Machine *machine, const bool *is_spared, bool is_in_cycle);
/* The function that such a call names, or NULL. */
const CodeFunction *conditional_callee(const Machine *machine, bool is_in_cycle);

#endif
