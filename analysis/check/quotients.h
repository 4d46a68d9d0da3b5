/* Division by constants as linear constraints. */
#ifndef DWINDLE_CHECK_QUOTIENTS_H
#define DWINDLE_CHECK_QUOTIENTS_H

#include "math/term.h"

/* A formula over the integers that has a solution exactly if `formula` has one. Each quotient by a
 * constant has become a new variable, numbered from `first_free` on. */
const Term *without_quotients(Arena *arena, const Term *formula, int first_free);

#endif
