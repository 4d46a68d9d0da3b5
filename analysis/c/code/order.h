/* Judges the operands whose order of evaluation C leaves open. */
#ifndef DWINDLE_C_CODE_ORDER_H
#define DWINDLE_C_CODE_ORDER_H

#include "c/code/code.h"

/* Turns each of the functions' `open_orders` into a doubt if one side writes what the other uses,
 * and drops the others. One whose first side has no values is a store that an assignment to the
 * same place follows. The Code is linked and indexed. */
void order_judge(Arena *arena, Code *code);

#endif
