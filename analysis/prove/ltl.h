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

/* The verdict of prove_ltl and its evidence, without notes or warnings. */
Result prove_ltl_plainly(Arena *arena, Budget *budget, const Options *options,
                         const Program *program, const Property *property);

/* What a run satisfies if it meets the condition of each implication that `formula` demands;
 * NULL if there is none. */
const Formula *ltl_exercise(Arena *arena, const Formula *formula);

#endif
