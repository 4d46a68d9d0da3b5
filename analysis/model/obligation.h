/* What a verdict rests on: formulas that must have no solution.
 * The checker decides them, and a certificate writes them down for another solver. */
#ifndef DWINDLE_MODEL_OBLIGATION_H
#define DWINDLE_MODEL_OBLIGATION_H

#include "math/term.h"

typedef struct {
    const char *claim; /* what it means that there is no solution, in words */
    Domain domain;
    const Term *violation;
    Strings names; /* of the first variables; the others are nameless */
} Obligation;

typedef ARRAY(Obligation) Obligations;

#endif
