/* Tests of a signed result that has overflowed and been stored. A compiler decides them as if it
 * had not: after `y = a + b` it may drop `if (y < 0)`, while `y` holds what the processor gave. */
#ifndef DWINDLE_C_ABSTRACT_OVERFLOW_TESTS_H
#define DWINDLE_C_ABSTRACT_OVERFLOW_TESTS_H

#include "c/abstract/lowerer.h"

/* At the start of the function at hand. */
void late_tests_begin(Lowerer *self);
/* What the instruction at hand may see of an lvalue that holds `contents`. */
Value late_tests_read(Lowerer *self, const Expr *lvalue, Value contents);
/* The instruction at hand is about to store or pass the value. */
void late_tests_store(Lowerer *self, Value value);
/* After the call at hand has returned. */
void late_tests_receive(Lowerer *self, const Instruction *call);
/* Whether the callee tests that parameter, and so may see the mathematical result of its argument.
 */
bool late_tests_follow_argument(const Lowerer *self, int callee, int number);

#endif
