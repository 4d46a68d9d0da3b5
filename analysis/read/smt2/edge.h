/* From a relation between two states to a guard and updates. */
#ifndef DWINDLE_READ_SMT2_EDGE_H
#define DWINDLE_READ_SMT2_EDGE_H

#include "base/budget.h"
#include "model/system.h"

/* A formula over the state and the named inputs, of which the first `next_count` are the next
 * values of the first variables. */
typedef struct {
    const Term *formula;
    int variable_count;
    int next_count;
    Strings input_names;
} EdgeRelation;

/* Sets the guard, updates and inputs of `edge` so that it takes exactly the steps of `relation`.
 * An input that a conjunct defines is replaced by its definition while the budget lasts. */
void edge_from_relation(Arena *arena, Budget *budget, const EdgeRelation *relation, Edge *edge);

#endif
