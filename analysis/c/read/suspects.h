/* The loops that a compile error may have cost. clang drops a statement that it cannot make sense
 * of, so they are looked for in the tokens. */
#ifndef DWINDLE_C_READ_SUSPECTS_H
#define DWINDLE_C_READ_SUSPECTS_H

#include "c/read/reader.h"

/* What looks like a loop in the first `length` bytes of `file`, outside the functions that no error
 * reaches: a keyword, a macro that holds one, a word that is used like one, a label that is jumped
 * back to, or a recursive function. It has to follow damage_survey. */
Suspects suspects_find(Reader *self, Cursors declarations, CXFile file, int length);

#endif
