/* Finds the operands whose order of evaluation C leaves open. */
#ifndef DWINDLE_C_READ_ORDER_H
#define DWINDLE_C_READ_ORDER_H

#include "c/read/reader.h"

/* Notes that the `later` operand, with its `effects`, may as well be evaluated before the `earlier`
 * ones, whose instructions begin at `start`. `later` may be NULL. */
void order_note(Reader *self, int start, Exprs earlier, Instructions effects, const Expr *later);

/* Notes it if the operand, whose instructions begin at `start`, changes the target of its own
 * assignment with no sequence point in between, as in `i = i++`. */
void order_note_assignment(Reader *self, int start, const Node *operand, const Expr *target);

/* Gives the functions their `open_orders`, once all instructions have their positions. */
void order_place(Reader *self);

#endif
