/* What an OP_CALL of inline assembly says by its `name`. Without one, it may do all that unseen
 * code may. */
#ifndef DWINDLE_C_CODE_ASSEMBLY_H
#define DWINDLE_C_CODE_ASSEMBLY_H

#include "c/code/code.h"

#include <string.h>

/* It changes nothing but its outputs, which are assigned before the call. */
#define ASSEMBLY_CONTAINED "contained"
/* It stops the processor, as `wfi` does. Meanwhile other code may run. */
#define ASSEMBLY_WAITING "waiting"

/* The names of the primitives that mark these instructions. Giving up a reservation is marked as a
 * store that succeeds. */
#define ASSEMBLY_LOAD_EXCLUSIVE "load-exclusive"
#define ASSEMBLY_STORE_EXCLUSIVE "store-exclusive"

static inline bool assembly_is(const Instruction *call, const char *kind) {
    return call->name && !strcmp(call->name, kind);
}

#endif
