/* From exact Code to a Program, which allows all that the Code does. */
#ifndef DWINDLE_C_ABSTRACT_LOWER_H
#define DWINDLE_C_ABSTRACT_LOWER_H

#include "c/code/code.h"
#include "model/program.h"

/* The program keeps a pointer to `code`. */
Program program_lower(Arena *arena, const Code *code, Rules rules);

#endif
