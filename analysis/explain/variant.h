/* Variants of C loops. As in ACSL, a variant is not negative at the start of each round that comes
 * back to the loop's head, and is smaller when it does. */
#ifndef DWINDLE_EXPLAIN_VARIANT_H
#define DWINDLE_EXPLAIN_VARIANT_H

#include "base/budget.h"
#include "model/options.h"
#include "model/result.h"
#include "read/variant.h"

/* Accepts only with a checked proof, and rejects only with a checked run from a real start. */
CandidateCheck variant_check(Arena *arena, Budget *budget, const Options *options,
                             const Program *program, const Variant *variant);

/* An expression from the proof of the loop that variant_check accepts, or NULL. */
const char *variant_from_proof(Arena *arena, Budget *budget, const Options *options,
                               const Program *program, int loop, const Result *result);

#endif
