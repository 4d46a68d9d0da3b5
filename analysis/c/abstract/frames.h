/* Which objects a call may store into through pointers, in terms of its arguments. */
#ifndef DWINDLE_C_ABSTRACT_FRAMES_H
#define DWINDLE_C_ABSTRACT_FRAMES_H

#include "model/program.h"

/* A set of objects. Bit i stands for the one that argument i points into. The locals of the call,
 * and the blocks that it allocates, are left out. */
typedef uint64_t Origins;

#define ORIGIN_ELSEWHERE (UINT64_C(1) << 63) /* any other */

/* For each function, what it and its callees store into without naming it. */
const Origins *frames_find(Arena *arena, const Program *program);
/* Lists the arguments into whose objects the call may store. False if it may store elsewhere. */
bool frames_holders(Arena *arena, const Origins *frames, const Call *call, Terms *holders);

#endif
