/* What a run waits for, as C. */
#ifndef DWINDLE_C_RUN_AWAITED_H
#define DWINDLE_C_RUN_AWAITED_H

#include "c/code/code.h"

/* `source` is a call or a read. A read within the branch `test` is shown with what is asked of it,
 * as in `SR & 32`. */
const char *awaited_string(Arena *arena, const Code *code, const Instruction *source,
                           const Instruction *test);

#endif
