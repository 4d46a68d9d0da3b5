/* A hook is a function of the program that the C library calls, though its models do not: an
 * allocator, or the system call behind a stream, as firmware defines `_write` for `printf`. */
#ifndef DWINDLE_C_CODE_HOOKS_H
#define DWINDLE_C_CODE_HOOKS_H

#include "c/code/code.h"

bool hook_is_defined_by(const CodeFunction *function);

/* Makes the hooks handlers, if the Code has a model of a function that may call one. */
void hooks_mark(Code *code);

#endif
