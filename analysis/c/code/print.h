/* Code as C, for people. */
#ifndef DWINDLE_C_CODE_PRINT_H
#define DWINDLE_C_CODE_PRINT_H

#include "c/code/code.h"

/* Conversions are left out, and a temporary stands for what it was given. What is very deep ends
 * in dots. */
const char *expr_string(Arena *arena, const Code *code, const Expr *expr);

#endif
