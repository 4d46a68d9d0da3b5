#include "prove/evidence.h"

#include "check/proof.h"

static const Term *invariant_term(Arena *arena, const Graph *graph, Constraints invariant) {
    Terms parts = {0};
    ARRAY_EACH (constraint, invariant) {
        Affine form = affine_rename(arena, constraint->form, graph->system_variables);
        ARRAY_PUSH(arena, &parts,
                   term_from_constraint(arena, (Constraint){form, constraint->relation}, NULL));
    }
    return term_all(arena, parts);
}

static Proof *translate(Arena *arena, const Graph *graph) {
    Proof *proof = ARENA_NEW(arena, Proof, 1);
    proof->is_cut = graph->is_cut;
    ARRAY_EACH (node, graph->nodes) {
        ProofCase entry = {.location = node->location,
                           .invariant = invariant_term(arena, graph, node->invariant)};
        ARRAY_EACH (component, node->tuple)
            ARRAY_PUSH(arena, &entry.tuple,
                       affine_rename(arena, *component, graph->system_variables));
        ARRAY_PUSH(arena, &proof->cases, entry);
    }
    ARRAY_EACH (arc, graph->arcs) {
        Ints *successors = &proof->cases.items[arc->from].successors;
        if (ints_find(*successors, arc->to) < 0)
            ARRAY_PUSH(arena, successors, arc->to);
    }
    return proof;
}

typedef struct {
    Arena *arena;
    Budget *budget;
    const Graph *graph;
    Proof *proof;
    Constraints *invariants; /* for each case */
} Trimmer;

/* Removes `doomed` from every invariant, or all constraints if it is NULL, provided that the
 * checker still accepts the proof. */
static bool try_without(Trimmer *self, const Constraint *doomed) {
    Arena *arena = self->arena;
    int count = self->proof->cases.count;
    Proof trial = *self->proof;
    trial.cases.items = ARENA_COPY(arena, ProofCase, trial.cases.items, count);
    Constraints *invariants = ARENA_NEW(arena, Constraints, count);
    for (int i = 0; i < count; i++) {
        ARRAY_EACH (constraint, self->invariants[i])
            if (doomed && !constraint_equal(*constraint, *doomed))
                ARRAY_PUSH(arena, &invariants[i], *constraint);
        trial.cases.items[i].invariant = invariant_term(arena, self->graph, invariants[i]);
    }
    budget_spend(self->budget, 20 * (int64_t)count + self->graph->system->edges.count);
    if (check_proof(self->budget, self->graph->system, &trial).outcome != CHECK_PASSED)
        return false;
    *self->proof = trial;
    self->invariants = invariants;
    return true;
}

/* The distinct constraints, those with the most variables last. */
static Constraints list_constraints(const Trimmer *self) {
    Constraints all = {0};
    for (int i = 0; i < self->proof->cases.count; i++)
        ARRAY_EACH (constraint, self->invariants[i]) {
            if (constraints_contain(all, *constraint))
                continue;
            int at = all.count;
            ARRAY_PUSH(self->arena, &all, *constraint);
            for (; at > 0 && all.items[at - 1].form.count > constraint->form.count; at--)
                all.items[at] = all.items[at - 1];
            all.items[at] = *constraint;
        }
    return all;
}

/* A constraint may be needed only to keep another one true, so removals can enable each other. */
static void trim(Trimmer *self) {
    Constraints all = list_constraints(self);
    if (all.count == 0 || try_without(self, NULL))
        return;
    for (bool has_changed = true; has_changed; all = list_constraints(self)) {
        has_changed = false;
        for (int i = all.count - 1; i >= 0 && !budget_is_used_up(self->budget); i--)
            has_changed |= try_without(self, &all.items[i]);
    }
}

const Proof *evidence_from_graph(Arena *arena, Budget *budget, const Graph *graph) {
    enum { MOST_TRIMMED_ARCS = 60 };
    Trimmer trimmer = {arena, budget, graph, translate(arena, graph),
                       ARENA_NEW(arena, Constraints, graph->nodes.count)};
    for (int i = 0; i < graph->nodes.count; i++)
        trimmer.invariants[i] = graph->nodes.items[i].invariant;
    if (graph->arcs.count <= MOST_TRIMMED_ARCS)
        trim(&trimmer);
    return trimmer.proof;
}
