/* Deciding an LTL property of a C program. */
#ifndef DWINDLE_PROVE_PROGRAM_LTL_H
#define DWINDLE_PROVE_PROGRAM_LTL_H

#include "model/formula.h"
#include "model/program.h"
#include "prove/prove.h"

/* The property is resolved and has a formula. The result's `goal` is left to the caller. */
Result prove_ltl(Arena *arena, Budget *budget, Log *log, const Options *options,
                 const Program *program, const Property *property);

/* The verdict about the program's System and its evidence, without notes or warnings. A
 * counterexample has not been executed, so it is not to be shown. */
Result prove_ltl_plainly(Arena *arena, Budget *budget, const Options *options,
                         const Program *program, const Property *property);

#endif
