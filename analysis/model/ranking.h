/* A ranking function of a loop. docs/ranking-functions.md defines the kinds. */
#ifndef DWINDLE_MODEL_RANKING_H
#define DWINDLE_MODEL_RANKING_H

#include "math/affine.h"

typedef enum {
    RANKING_LINEAR,
    RANKING_LEX,
    RANKING_WEAK_LEX,
    RANKING_MULTIPHASE,
    RANKING_NESTED,
} RankingKind;

typedef struct {
    RankingKind kind;
    Affines components; /* none for a loop without transitions */
    bool is_least;      /* no function of this kind has fewer components */
} Ranking;

/* As a `#@ rank` line takes it: "x" or "<x, y>". */
const char *tuple_string(Arena *arena, Affines components, const char *const *names);

#endif
