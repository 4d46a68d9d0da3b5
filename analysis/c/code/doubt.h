/* Where the compiled program may differ from the Code, because the compiler or the build decides
 * something that is not known. prove/program_doubts.c says which answers that costs. */
#ifndef DWINDLE_C_CODE_DOUBT_H
#define DWINDLE_C_CODE_DOUBT_H

#include "c/code/expression.h"
#include "model/caveat.h"

/* What a doubt can change. */
typedef enum {
    SWAY_ALL,
    SWAY_PROPERTIES,
    SWAY_RUNS,      /* counterexamples, but no proof */
    SWAY_OVERFLOWS, /* counterexamples in which a signed operation overflows */
    /* The rest speak of the doubt's `variables` and `has_memory`. */
    SWAY_VALUES,
    SWAY_VALUES_BY_UNSEEN, /* their values, if unseen code writes more than it is passed */
    SWAY_STEPS,            /* only the order in which they get their values */
} Sway;

/* Operands: the instructions from `start` to just before `end`, and then the values. No jump leads
 * into them or out of them. */
typedef struct {
    int start;
    int end;
    Exprs values;
} Operands;

/* The second side begins where the first ends, but C allows any order. */
typedef struct {
    Operands sides[2];
} OpenOrder;

typedef struct {
    Unless unless;
    Sway sway;
    Ints loops; /* of its function: those that it concerns whatever state they are entered in */
    Ints variables;
    bool has_memory; /* all that a pointer can reach */
    /* NULL, or the doubt is void for a run in which its sides never meet. Of a function's doubts,
     * those of inner operands come first. */
    const OpenOrder *order;
} Doubt;

typedef ARRAY(Doubt) Doubts;

#endif
