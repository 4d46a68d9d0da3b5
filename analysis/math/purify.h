/* Making a formula linear by giving names to its divisions and choices. */
#ifndef DWINDLE_MATH_PURIFY_H
#define DWINDLE_MATH_PURIFY_H

#include "math/term.h"

/* Puts new variables, from `*dimension` on, in the place of each `if` and each division by a
 * constant, and adds their definitions. The solutions stay the same on the old variables.
 * Raises `*dimension`. A formula with more than a few such terms is returned as it is. */
const Term *term_purify(Arena *arena, const Term *formula, int *dimension);

#endif
