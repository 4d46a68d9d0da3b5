/* A program that watches a variant, and goes into an endless sink when a round breaks it. So the
 * variant is right exactly if the sink is never reached, which the prover can decide with whatever
 * invariants that takes.
 *
 *     head ── before := operands ──▶ start ── the loop's code ──▶ bound ──▶ decrease ──▶ head
 *                                                                   └──▶ sink ◀──┘ */
#ifndef DWINDLE_EXPLAIN_MONITOR_H
#define DWINDLE_EXPLAIN_MONITOR_H

#include "model/result.h"
#include "read/variant.h"

/* A copy of the program in which the variant's loop has been replaced by the sink; NULL if a jump
 * enters the loop elsewhere than at its head. */
const Program *monitor_program(Arena *arena, const Program *program, const Variant *variant);

/* The monitored loop alone, from any state and as if each edge were exact; or NULL. */
const System *monitor_alone(Arena *arena, const Program *program, const Variant *variant);

/* The round in which a counterexample to either reaches the sink; false if the run is too long. */
bool monitor_failure(Arena *arena, const Variant *variant, const Result *result,
                     CandidateFailure *failure);
bool monitor_is_sink(const System *system, int location);
/* As C writes it. A system tells variables of one name apart as `f::i` and `i#2`. */
const char *monitor_plain_name(Arena *arena, const System *system, int variable);

#endif
