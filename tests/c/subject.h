/* The file that a test program is about. */
#ifndef DWINDLE_TESTS_C_SUBJECT_H
#define DWINDLE_TESTS_C_SUBJECT_H

#include "c/code/code.h"

/* Its Code, with the one atom `out`, as it comes out of the codec. Ends the program if the file has
 * an error or no `main`. */
const Code *subject_read(Arena *arena, const char *path, bool has_strict_aliasing);

#endif
