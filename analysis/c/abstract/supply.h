/* Which pointers come from unseen code, so that `finite-data` speaks of their strings. */
#ifndef DWINDLE_C_ABSTRACT_SUPPLY_H
#define DWINDLE_C_ABSTRACT_SUPPLY_H

#include "c/abstract/flat.h"

/* Where the seen code may have replaced what a field of that number, in that object, held. */
typedef struct {
    int field;
    int holder;
    const bool *is_replaced; /* for each location */
} Replacements;

/* It starts with nothing but the graph, whose locations and stores must then stay as they are. */
typedef struct {
    const Flat *flat;
    const Ints *leaving;
    ARRAY(Replacements) known;
} Supply;

/* Whether a value that is approximate for this reason, which may be NULL, is unseen code's. */
bool reason_is_unseen_code(const Reason *reason);
/* Whether the pointer, a term of the edge, is one that unseen code has made. */
bool supply_gives(Supply *self, const ProgramEdge *edge, const Term *pointer);

#endif
