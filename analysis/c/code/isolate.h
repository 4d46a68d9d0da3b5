/* A function by itself: each call that is not plain goes to a stand-in without a body. The
 * result means something else than the program does, so it can only tell what an answer depends on.
 */
#ifndef DWINDLE_C_CODE_ISOLATE_H
#define DWINDLE_C_CODE_ISOLATE_H

#include "c/code/code.h"

typedef struct {
    int function;
    const bool *is_plain;    /* for each function, whether calls of it stay */
    const bool *is_kept;     /* and whether it may run although that one does not call it */
    const bool *is_constant; /* for each variable, whether no call writes it */
    /* A stand-in is given only the addresses of locals. Otherwise it gets all the arguments, and
     * can name every static variable. */
    bool passes_only_locals;
} IsolationRequest;

typedef struct {
    int instruction; /* in the isolated function */
    int callee;      /* NO_INDEX for a call through a pointer */
    const char *name;
} StandIn;

typedef struct {
    const Code *code; /* functions, variables and instructions keep their numbers */
    ARRAY(StandIn) stand_ins;
} Isolation;

Isolation code_isolate(Arena *arena, const Code *code, IsolationRequest request);

#endif
