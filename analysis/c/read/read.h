/* From C text to Code. This folder is the only one that sees libclang. */
#ifndef DWINDLE_C_READ_READ_H
#define DWINDLE_C_READ_READ_H

#include "c/code/codec.h"

/* Always gives Code: what is wrong with the text is in its diagnostics. Ignores the request's build
 * directory. libclang reads the headers, and needs a deep stack. */
Code c_read(Arena *arena, const CRequest *request);

#endif
