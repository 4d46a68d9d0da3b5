/* The compiler's errors, and how far each reaches. After an error clang drops statements and
 * guesses types, so nothing may rest on code that an error can have touched. */
#ifndef DWINDLE_C_READ_DAMAGE_H
#define DWINDLE_C_READ_DAMAGE_H

#include "c/read/translator.h"

/* Whether there is an error other than those in atoms and those that are put up with. */
bool damage_exists(const Translator *self);

/* Reports the errors and follows their effects. The unit has its preprocessing record, and the
 * file's functions have been reached. Unless this is called, nothing counts as damaged. */
void damage_survey(Translator *self, Cursors declarations);

/* Makes `function` opaque if its definition is damaged. */
void damage_mark(const Translator *self, const Entity *entity, Function *function);
/* Whether the text `extent` of the function at hand means what its tree says. */
bool damage_spares(const Translator *self, Span extent);
/* Whether dropped code may have taken the address of a variable of this name. */
bool damage_exposes(const Translator *self, const char *name);

#endif
