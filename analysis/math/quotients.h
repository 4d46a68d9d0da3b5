/* Division by constants as linear constraints. */
#ifndef DWINDLE_MATH_QUOTIENTS_H
#define DWINDLE_MATH_QUOTIENTS_H

#include "math/term.h"

/* A formula over the integers that has a solution exactly if `formula` has one. Each quotient by a
 * constant has become a new variable, numbered from `*dimension` on, which is raised. */
const Term *without_quotients(Arena *arena, const Term *formula, int *dimension);

#endif
