/* Lexicographic-linear ranking functions, as Ben-Amram and Genaim define them. */
#ifndef DWINDLE_INTEGER_RANK_LEX_H
#define DWINDLE_INTEGER_RANK_LEX_H

#include "integer/rank/ranker.h"

/* Looks for a function of the least dimension, which is weak unless the options consolidate it.
 * There is at least one path. */
SearchOutcome rank_find_lex(const Ranker *ranker, Paths paths, Ranking *ranking);

#endif
