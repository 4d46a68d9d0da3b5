/* What the prover learns from the shape of a system: which variables matter where,
 * and at which locations to cut it into paths. */
#ifndef DWINDLE_INTEGER_GRAPH_SKELETON_H
#define DWINDLE_INTEGER_GRAPH_SKELETON_H

#include "model/system.h"

typedef struct {
    const System *system;
    const Ints *edges_from; /* the useful ones */
    const Sieve *guards;    /* for each edge */
    /* One location on each cycle. */
    const bool *is_head;
    /* The heads, and enough further locations that few paths lead from one to the next. */
    const bool *is_junction;
    /* An estimate of the number of paths between junctions. */
    int64_t path_count;
    int words; /* in a set of variables */
    const uint64_t *live;
} Skeleton;

Skeleton skeleton_new(Arena *arena, const System *system);

/* Whether some later guard may depend on the value that the variable has at the location. */
static inline bool skeleton_is_live(const Skeleton *self, int location, int variable) {
    return self->live[(size_t)location * self->words + variable / 64] >> (variable % 64) & 1U;
}

#endif
