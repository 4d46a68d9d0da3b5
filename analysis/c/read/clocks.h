/* Finds what `--clock` and `//@ clock;` name. */
#ifndef DWINDLE_C_READ_CLOCKS_H
#define DWINDLE_C_READ_CLOCKS_H

#include "c/read/reader.h"

/* Marks the functions, variables and fields in the Code, once the unit has been read. */
void clocks_mark(Reader *self, Cursors declarations);
/* Whether it has to be known what the preprocessor skips, to tell if a mark is out of place. */
bool clocks_need_macros(Reader *self);

#endif
