/* LTL with negation on propositions only, and with `U` and `R` for all that reaches beyond `X`:
 * <>a is true U a, []a is false R a, and a WU b is b R (a || b). Equal formulas are one node. */
#ifndef DWINDLE_BUCHI_NORMAL_FORM_H
#define DWINDLE_BUCHI_NORMAL_FORM_H

#include "buchi/automaton.h"

typedef enum {
    NORMAL_TRUE,
    NORMAL_FALSE,
    NORMAL_HOLDS,
    NORMAL_FAILS,
    NORMAL_NEXT,
    NORMAL_AND,
    NORMAL_OR,
    NORMAL_UNTIL,
    NORMAL_RELEASE,
} NormalKind;

typedef struct Normal {
    NormalKind kind;
    int proposition;
    const struct Normal *left;
    const struct Normal *right;
    int number;       /* in the order of creation */
    bool is_eventual; /* it is equivalent to <> of itself */
    bool is_lasting;  /* it is equivalent to [] of itself */
} Normal;

/* The formula or its negation, simplified by rewriting. */
const Normal *normal_form(Arena *arena, const Formula *formula, bool is_negated,
                          const Literal *literals);

#endif
