/* An atom is compiled in its own file, so the variables of other files that it names are declared
 * for it there, with types of the same layout. */
#ifndef DWINDLE_C_LINK_PRELUDE_H
#define DWINDLE_C_LINK_PRELUDE_H

#include "base/text.h"
#include "c/link/linkage.h"

/* Start one with `linkage` and `text.arena`. */
typedef struct {
    const Linkage *linkage;
    Text text;
    Map tags;    /* of the records that it has declared */
    Map defined; /* those that are complete in it */
    ARRAY(const Type *) records;
    Strings declared;
} Prelude;

/* Declares what the atom names and the subject lacks. Returns NULL, or why a name cannot be used.
 */
const char *prelude_add_atom(Prelude *self, const char *atom);

#endif
