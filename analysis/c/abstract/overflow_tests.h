/* Tests for an overflow that has already happened, which a compiler may remove. */
#ifndef DWINDLE_C_ABSTRACT_OVERFLOW_TESTS_H
#define DWINDLE_C_ABSTRACT_OVERFLOW_TESTS_H

#include "c/code/code.h"

/* After `size = n * 4`, the comparison `size / 4 != n` is compiled as `n * 4 / 4 != n`, and so as
 * 0, whatever `size` holds. Returns the comparison with each such variable replaced by the signed
 * operation that it got its value from. The two differ only after an overflow. */
const Expr *overflow_test_expanded(Arena *arena, const Code *code, const CodeFunction *function,
                                   int instruction, const Expr *comparison);

#endif
