/* Deciding an LTL property of a program. */
#ifndef DWINDLE_PROVE_LTL_H
#define DWINDLE_PROVE_LTL_H

#include "model/formula.h"
#include "prove/prove.h"

/* `program` runs from the start of main, and `source` is its text. The property is resolved and has
 * a formula. The result's system is the product of the two; its `goal` is left to the caller. */
Result prove_ltl(Arena *arena, Budget *budget, Log *log, const Options *options,
                 const Source *source, const System *program, const Property *property);

#endif
