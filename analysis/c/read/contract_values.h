/* ACSL's operators as expressions of Code. Its integers are the mathematical ones, so no operation
 * wraps or overflows. */
#ifndef DWINDLE_C_READ_CONTRACT_VALUES_H
#define DWINDLE_C_READ_CONTRACT_VALUES_H

#include "c/read/reader.h"

const Expr *logic_integer(Reader *reader, Num value);
/* An array has become a pointer to its first element. */
const Expr *logic_decayed(Reader *reader, const Expr *value);
/* An operator from `*` to `!=`, on integers and pointers. NULL if the Code cannot say it. */
const Expr *logic_operate(Reader *reader, ExprKind kind, const Expr *a, const Expr *b);
/* NULL unless both are integers, or both pointers. */
const Expr *logic_choose(Reader *reader, const Expr *condition, const Expr *a, const Expr *b);
/* A C integer or character constant. False for any other text. */
bool logic_read_constant(const char *text, Num *result);

#endif
