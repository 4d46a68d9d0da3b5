/* What a call may change and whether it may fail to return, without looking at values. */
#ifndef DWINDLE_C_ABSTRACT_EFFECTS_H
#define DWINDLE_C_ABSTRACT_EFFECTS_H

#include "model/program.h"

typedef struct {
    Ints written;            /* static variables, and the addresses of static objects */
    ARRAY(Access) elsewhere; /* the classes and fields that are written through pointers */
    bool may_not_return;
    const bool *functions; /* those that may run */
} Effects;

typedef struct {
    Arena *arena;
    const Program *program;
    const Ints *callees;
    const bool *is_recursive;
    const bool *can_return; /* false if no path through the function and its callees returns */
    const Effects **known;  /* for each function, then for the four kinds of code below */
} EffectTable;

/* Goals share the one that facts_effects gives. */
EffectTable effect_table_new(Arena *arena, const Program *program);

/* Of a function with a body, and all that it calls. */
const Effects *effects_of_function(EffectTable *self, int function);
/* Of code in another file, which may call what this file exports or hands out, except `main`. */
const Effects *effects_of_outside_code(EffectTable *self);
/* Of a function of the C library that has no model. It may write what has escaped and what another
 * file defines, and call what this file hands out. */
const Effects *effects_of_library_code(EffectTable *self);
/* Everything. */
const Effects *effects_of_unknown_code(EffectTable *self);
/* Of what a pointer leads to: everything, but no clock unless such a function of the file may
 * access one. */
const Effects *effects_of_pointed_code(EffectTable *self);

/* Whether unseen code may run in place of its body, which is weak. */
bool function_may_be_replaced(const Program *program, int function);
/* Whether nothing is known of what the call runs. */
bool call_is_unknown(const Program *program, const Call *call);
/* Whether a contract says that it writes nothing, and it is given no function. */
bool call_is_quiet(const Program *program, const Call *call);

#endif
