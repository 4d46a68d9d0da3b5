/* The loops that the Code may lack. After a compile error they are looked for in the tokens, since
 * clang drops a statement that it cannot make sense of. */
#ifndef DWINDLE_C_READ_SUSPECTS_H
#define DWINDLE_C_READ_SUSPECTS_H

#include "c/read/directives.h"

/* What looks like a loop in the first `length` bytes of `file`, outside the functions that no error
 * reaches: a keyword, a macro that holds one, a word that is used like one, a label that is jumped
 * back to, or a recursive function. It has to follow damage_survey. */
Suspects suspects_find(Reader *self, Cursors declarations, CXFile file, int length);

/* Adds it to the Code, unless it lies outside the focus or there is one in its place. */
void suspects_add(Reader *self, Suspect suspect);
/* Adds the loops of code that is not supported. */
void suspects_add_within(Reader *self, CXCursor code, Construct construct);
/* Adds the loops of text that clang has skipped, but the real compiler may not. Those of the other
 * files become sites of the Code's inclusions. */
void suspects_add_skipped(Directives *directives, Cursors declarations);

#endif
