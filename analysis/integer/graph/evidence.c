#include "integer/graph/evidence.h"

#include "check/proof.h"

static Terms invariant_parts(Arena *arena, const Graph *graph, const Node *node) {
    Terms parts = {0};
    ARRAY_EACH (constraint, node->invariant) {
        Affine form = affine_rename(arena, constraint->form, graph->system_variables);
        ARRAY_PUSH(arena, &parts,
                   term_from_constraint(arena, (Constraint){form, constraint->relation}, NULL));
    }
    ARRAY_EACH (congruence, node->congruences) {
        Affine form = affine_rename(arena, congruence->form, graph->system_variables);
        const Term *residue = term_constant(arena, num_negate(form.constant));
        form.constant = num_of(0);
        const Term *value = term_from_affine(arena, form, NULL);
        ARRAY_PUSH(arena, &parts,
                   term_equal(arena, term_modulo(arena, value, congruence->modulus), residue));
    }
    return parts;
}

static Proof *translate(Arena *arena, const Graph *graph) {
    Proof *proof = ARENA_NEW(arena, Proof, 1);
    proof->is_cut = graph->is_cut;
    ARRAY_EACH (node, graph->nodes) {
        ProofCase entry = {.location = node->location,
                           .invariant = term_all(arena, invariant_parts(arena, graph, node))};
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
    Terms *invariants; /* for each case */
} Trimmer;

/* Removes `doomed` from every invariant, or all of them if it is NULL, provided that the
 * checker still accepts the proof. */
static bool try_without(Trimmer *self, const Term *doomed) {
    Arena *arena = self->arena;
    int count = self->proof->cases.count;
    Proof trial = *self->proof;
    trial.cases.items = ARENA_COPY(arena, ProofCase, trial.cases.items, count);
    Terms *invariants = ARENA_NEW(arena, Terms, count);
    for (int i = 0; i < count; i++) {
        ARRAY_EACH (constraint, self->invariants[i])
            if (doomed && !term_same(*constraint, doomed))
                ARRAY_PUSH(arena, &invariants[i], *constraint);
        trial.cases.items[i].invariant = term_all(arena, invariants[i]);
    }
    budget_spend(self->budget, 20 * (int64_t)count + self->graph->system->edges.count);
    if (check_proof(self->budget, self->graph->system, &trial).outcome != CHECK_PASSED)
        return false;
    *self->proof = trial;
    self->invariants = invariants;
    return true;
}

/* The distinct constraints, the longest last. */
static Terms list_constraints(const Trimmer *self) {
    Terms all = {0};
    for (int i = 0; i < self->proof->cases.count; i++)
        ARRAY_EACH (constraint, self->invariants[i]) {
            bool is_listed = false;
            ARRAY_EACH (listed, all)
                is_listed |= term_same(*listed, *constraint);
            if (is_listed)
                continue;
            int at = all.count;
            ARRAY_PUSH(self->arena, &all, *constraint);
            for (; at > 0 && all.items[at - 1]->size > (*constraint)->size; at--)
                all.items[at] = all.items[at - 1];
            all.items[at] = *constraint;
        }
    return all;
}

/* A constraint may be needed only to keep another one true, so removals can enable each other. */
static void trim(Trimmer *self) {
    Terms all = list_constraints(self);
    if (all.count == 0 || try_without(self, NULL))
        return;
    for (bool has_changed = true; has_changed; all = list_constraints(self)) {
        has_changed = false;
        for (int i = all.count - 1; i >= 0 && !budget_is_used_up(self->budget); i--)
            has_changed |= try_without(self, all.items[i]);
    }
}

const Proof *evidence_from_graph(Arena *arena, Budget *budget, const Graph *graph) {
    enum { MOST_TRIMMED_ARCS = 60 };
    Trimmer trimmer = {arena, budget, graph, translate(arena, graph),
                       ARENA_NEW(arena, Terms, graph->nodes.count)};
    for (int i = 0; i < graph->nodes.count; i++)
        trimmer.invariants[i] = invariant_parts(arena, graph, &graph->nodes.items[i]);
    if (graph->arcs.count <= MOST_TRIMMED_ARCS)
        trim(&trimmer);
    return trimmer.proof;
}
