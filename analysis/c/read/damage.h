/* The compiler's errors, and how far each reaches. After an error clang drops statements and
 * guesses types, so nothing may rest on code that an error can have touched. */
#ifndef DWINDLE_C_READ_DAMAGE_H
#define DWINDLE_C_READ_DAMAGE_H

#include "c/read/reader.h"

/* Whether there is an error other than those in atoms and those that are put up with. */
bool damage_exists(const Reader *self);

/* Reports the errors and follows their effects. The unit has its preprocessing record, and the
 * file's functions have been reached. Unless this is called, nothing counts as damaged. */
void damage_survey(Reader *self, Cursors declarations);

/* The error that reaches the function, or no reason. */
Reason damage_of(const Reader *self, const Entity *entity);
/* Whether the text `extent` of the function at hand means what its tree says. */
bool damage_spares(const Reader *self, Span extent);
/* Whether dropped code may have taken the address of a variable of this name. */
bool damage_exposes(const Reader *self, const char *name);

#endif
