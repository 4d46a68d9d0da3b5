/* Formulas in C's notation, set as mathematics. */
#ifndef DWINDLE_REPORT_LATEX_MATH_H
#define DWINDLE_REPORT_LATEX_MATH_H

#include "base/arena.h"

/* `$…$`, or NULL unless `code` is arithmetic over plain names, or a tuple `<…>` of such terms. */
const char *latex_math(Arena *arena, const char *code);

#endif
