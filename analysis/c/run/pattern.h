/* A pattern is a walk in which each number is a constant, or an unknown plus a constant. It stands
 * for all the walks that values for its unknowns give. */
#ifndef DWINDLE_C_RUN_PATTERN_H
#define DWINDLE_C_RUN_PATTERN_H

#include "c/run/cover.h"
#include "c/run/walk.h"

/* A pattern that stands for the walk. */
Walk pattern_of(Guide *guide, Walk *walk);
/* Makes the pattern stand for the walk as well, with as few unknowns as that takes. */
CoverOutcome pattern_extend(Guide *guide, Walk *pattern, Walk *walk);
/* A walk from the pattern, whose premise is what the types say of the unknowns. */
Walk pattern_instance(Guide *guide, const Walk *pattern);
/* Gives the unknowns of an instance the values for which each of the System's variables has its
 * entry in `values`. Those whose entry is NULL stay unknown. */
void pattern_solve(Guide *guide, Walk *instance, const Term *const *values);

#endif
