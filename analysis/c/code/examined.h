/* The functions whose bodies this process has looked into for its goal: those that it has run, or
 * put into a system. Of the others it has used only what they call and write. */
#ifndef DWINDLE_C_CODE_EXAMINED_H
#define DWINDLE_C_CODE_EXAMINED_H

#include "base/array.h"

void examined_note(int function);
int examined_count(void);
/* Takes back those that were noted after it gave `count`. */
void examined_keep_first(int count);
/* Some may be beyond the goal's Code, if more functions were woven into it. */
Ints examined_functions(Arena *arena);

#endif
