/* The ways in which a file is compiled. */
#ifndef DWINDLE_CLANG_BUILDS_H
#define DWINDLE_CLANG_BUILDS_H

#include "c/code/codec.h"

/* Reads the file as each of its entries in the compilation database says. The result is the Code
 * of the first, and leads to that of every other one for which it differs. */
Code builds_read(Arena *arena, const CRequest *request);

#endif
