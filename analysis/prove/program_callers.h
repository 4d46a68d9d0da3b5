/* Who may call a function, and so where the runs that get to a loop start. */
#ifndef DWINDLE_PROVE_PROGRAM_CALLERS_H
#define DWINDLE_PROVE_PROGRAM_CALLERS_H

#include "c/abstract/program_system.h"

typedef struct {
    bool is_from_main;
    bool are_all_known; /* no code that the model lacks can call the function */
} Callers;

Callers callers_of(const Program *program, int function);

/* A function is *private* if other functions of the file call it, and nothing else can: it is
 * `static`, and its address is not taken. For such a function these give the others that call it,
 * and the nearest above it that are not private. For any other they give the function itself. */
Ints callers_of_function(Arena *arena, const Program *program, int function);
Ints callers_outermost(Arena *arena, const Program *program, int function);

typedef ARRAY(SystemPlan) SystemPlans;

/* Plans for the loop at the least precision, which start ever further from it. The last start is
 * the real one. */
SystemPlans callers_plans(Arena *arena, const Program *program, int loop);

#endif
