/* From C text to a Program. This folder is the only code that sees libclang. */
#ifndef DWINDLE_C_READ_TRANSLATE_H
#define DWINDLE_C_READ_TRANSLATE_H

#include "read/program_codec.h"

/* Always gives a program: what is wrong with the text is in its diagnostics. Ignores the
 * request's build directory. libclang reads the headers, and needs a deep stack. */
Program c_translate(Arena *arena, const CRequest *request);

#endif
