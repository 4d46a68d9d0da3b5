/* From C text to Code. This folder is the only one that sees libclang. */
#ifndef DWINDLE_C_READ_READ_H
#define DWINDLE_C_READ_READ_H

#include "c/code/codec.h"
#include "c/read/build.h"

/* Always gives Code: what is wrong with the text is in its diagnostics. Ignores the request's build
 * directory. libclang reads the headers, and needs a deep stack. */
Code c_read_built(Arena *arena, const CRequest *request, const Build *build);
/* The same for a file that clang itself compiles. */
Code c_read(Arena *arena, const CRequest *request);

/* Whether clang reads an empty file with these flags and has no error. */
bool c_accepts_flags(Arena *arena, Strings flags);

#endif
