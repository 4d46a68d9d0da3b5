/* What the ways of proving a loop share. */
#ifndef DWINDLE_PROVE_LOOP_SEARCH_H
#define DWINDLE_PROVE_LOOP_SEARCH_H

#include "integer/rank/multiphase.h"
#include "model/result.h"
#include "prove/loop_paths.h"

/* "Z" or "Q" */
const char *domain_letter(Domain domain);
/* "linear", "lexicographic", "multiphase" or "nested" */
const char *class_name(Algorithm algorithm);
HullOptions hull_options(const Options *options);
/* The work that should take this fraction of the time that is left. */
int64_t share_of_budget(const Budget *budget, int denominator);

/* Searches one class, and logs the outcome. Any class but the linear one is for paths that have no
 * linear function. `limits` are for the multiphase class. */
SearchOutcome loop_search_class(const Ranker *ranker, const LoopPaths *paths, Algorithm algorithm,
                                SolverWork limits, Ranking *ranking);

/* Each result has been through the checker. */
Result loop_result_unknown(const Ranker *ranker, const Loop *loop, ReasonKind reason);
Result loop_result_out_of_budget(const Ranker *ranker, const Loop *loop);
Result loop_result_ranked(const Ranker *ranker, const LoopPaths *paths, Ranking ranking);
/* Refuted if a state is found that some path leaves as it is; otherwise unknown. */
Result loop_result_of_fixed_point(const Ranker *ranker, const Loop *loop);
/* From the prover of transition systems. */
Result loop_result_as_system(const Ranker *ranker, const Loop *loop);
/* For the integers: proved if that prover has a proof over the rationals within `work`, which
 * then passes the checker over the integers. Otherwise unknown. */
Result loop_result_from_rationals(const Ranker *ranker, const Loop *loop, int64_t work);

#endif
