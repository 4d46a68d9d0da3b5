/* Linear and nested ranking functions. There is at least one path. */
#ifndef DWINDLE_INTEGER_RANK_NESTED_H
#define DWINDLE_INTEGER_RANK_NESTED_H

#include "integer/rank/ranker.h"

/* Looks for f with f(x) >= 0 and f(x) - f(x') >= 1 on every path. */
SearchOutcome rank_find_linear(const Ranker *ranker, Paths paths, Ranking *ranking);

/* Looks for a nested function of the least depth from `shallowest` to `deepest`.
 * The caller knows that none is shallower, or ignores `is_least`. */
SearchOutcome rank_find_nested(const Ranker *ranker, Paths paths, int shallowest, int deepest,
                               Ranking *ranking);

/* Whether some f has f(x) - f(x') >= 1 on every path, as a first phase must. */
SearchOutcome rank_find_first_phase(const Ranker *ranker, Paths paths);

#endif
