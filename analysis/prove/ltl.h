/* Deciding an LTL property of a program. */
#ifndef DWINDLE_PROVE_LTL_H
#define DWINDLE_PROVE_LTL_H

#include "model/formula.h"
#include "model/program.h"
#include "prove/prove.h"

/* The property is resolved and has a formula. The result's system is the product of the program
 * with an automaton; its `goal` is left to the caller. */
Result prove_ltl(Arena *arena, Budget *budget, Log *log, const Options *options,
                 const Program *program, const Property *property);

/* The same for a system that marks its steps. `atoms` has a formula for each of the property's. */
Result prove_ltl_system(Arena *arena, Budget *budget, Log *log, const Options *options,
                        const System *program, const Property *property, Terms atoms);

#endif
