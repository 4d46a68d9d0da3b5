/* Where the compiled program may differ from the Code, because the compiler or the build decides
 * something that is not known. prove/program_doubts.c says which answers that costs. */
#ifndef DWINDLE_C_CODE_DOUBT_H
#define DWINDLE_C_CODE_DOUBT_H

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

typedef struct {
    Unless unless;
    Sway sway;
    Ints loops; /* of its function: those that it concerns whatever state they are entered in */
    Ints variables;
    bool has_memory; /* all that a pointer can reach */
} Doubt;

typedef ARRAY(Doubt) Doubts;

#endif
