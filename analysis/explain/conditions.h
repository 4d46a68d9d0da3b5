/* Conditions on globals that a counterexample's cycle avoids, as a user could write them. */
#ifndef DWINDLE_EXPLAIN_CONDITIONS_H
#define DWINDLE_EXPLAIN_CONDITIONS_H

#include "base/budget.h"
#include "model/formula.h"
#include "model/program.h"
#include "model/result.h"

/* Each has its text in C and its term over the program's variables. */
typedef ARRAY(Atom) Atoms;

/* Made from the cycle's tests, and then from the property's atoms on inputs. They are false in the
 * rounds that are replayed, which only makes them worth trying. */
Atoms conditions_avoided(Arena *arena, Budget *budget, const Program *program,
                         const Property *property, const Result *result);

#endif
