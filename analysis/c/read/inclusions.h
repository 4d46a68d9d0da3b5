/* The files of the user's that a unit includes, and where their loops are. */
#ifndef DWINDLE_C_READ_INCLUSIONS_H
#define DWINDLE_C_READ_INCLUSIONS_H

#include "c/read/reader.h"

/* All but system headers, in the order of their first #include. It has to follow unit_read. */
Inclusions inclusions_find(Reader *self, Cursors declarations);
/* Notes one more loop in a file among the Code's inclusions; does nothing for any other file. */
void inclusions_add_site(Reader *self, CXFile file, int offset);

#endif
