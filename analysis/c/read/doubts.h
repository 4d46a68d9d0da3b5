/* Finds the code that the build leaves in doubt. */
#ifndef DWINDLE_C_READ_DOUBTS_H
#define DWINDLE_C_READ_DOUBTS_H

#include "c/read/reader.h"

/* Whether a macro may be in doubt although no header is missing. */
bool doubts_need_macros(const Reader *self);

/* Both add to the Code, whose functions have been read. The first needs the unit's preprocessing
 * record, which is among the `cursors`. */
void doubts_follow_macros(Reader *reader, Cursors cursors);
void doubts_follow_flags(Reader *self);

#endif
