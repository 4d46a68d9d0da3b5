#include "integer/refute/visit.h"

#include "integer/rank/progression.h"

const Visit *visit_start(Refuter *refuter) {
    int n = refuter->variable_count;
    Affine *next = ARENA_NEW(refuter->arena, Affine, n);
    int choice_count = 0;
    for (int v = 0; v < n; v++)
        if (graph_live(refuter->graph, 0)[v])
            next[v] = affine_variable(refuter->arena, n + choice_count++);
    Visit visit = {.reach = {n, choice_count, {0}, next}};
    return ARENA_COPY(refuter->arena, Visit, &visit, 1);
}

/* Adds the reach and the length. NULL if no state is reached. */
static const Visit *complete(Arena *scratch, Refuter *refuter, Visit draft) {
    Transition reach = transition_compose(scratch, &draft.parent->reach, &draft.step);
    budget_spend(refuter->budget, 2 + reach.variable_count / 4 + reach.guard.count / 2);
    reach = transition_simplify(scratch, refuter->domain, &reach);
    if (transition_is_empty(refuter->budget, refuter->domain, &reach))
        return NULL;
    draft.reach = transition_copy(refuter->arena, &reach);
    draft.length = draft.parent->length + 1;
    return ARENA_COPY(refuter->arena, Visit, &draft, 1);
}

static bool pin_step(Arena *scratch, Refuter *refuter, Visit *draft) {
    const Transition *before = &draft->parent->reach;
    Transition whole = transition_compose(scratch, before, &draft->step);
    const Num *point = refuter_solve(scratch, refuter, &whole);
    const Num *state = point ? transition_successor(scratch, before, point) : NULL;
    const Num *next = state ? refuter_take(scratch, refuter, draft->arc, state, SEED_SMALL) : NULL;
    if (!next)
        return false;
    draft->step = transition_to_state(refuter->arena, next, refuter->variable_count);
    draft->step.guard = constraints_of_point(refuter->arena, state, refuter->variable_count);
    return true;
}

const Visit *visit_by_arc(Refuter *refuter, const Visit *self, int arc) {
    Visit draft = {.parent = self,
                   .node = refuter_arc(refuter, arc)->to,
                   .arc = arc,
                   .step = *refuter_step(refuter, arc)};
    Arena *scratch = arena_new();
    bool has_step = refuter_arc(refuter, arc)->is_linear || pin_step(scratch, refuter, &draft);
    const Visit *next = has_step ? complete(scratch, refuter, draft) : NULL;
    arena_delete(scratch);
    return next;
}

const Visit *visit_by_shortcut(Refuter *refuter, const Visit *self, const Cycle *cycle) {
    Arena *scratch = arena_new();
    Transition begun = progression_begun(scratch, &cycle->step);
    Transition whole = transition_compose(scratch, &self->reach, &begun);
    const Num *point = refuter_solve(scratch, refuter, &whole);
    const Visit *next = NULL;
    if (point) {
        const Num *state = transition_successor(scratch, &self->reach, point);
        Num *solution = ARENA_NEW(scratch, Num, transition_dimension(&begun));
        for (int v = 0; v < transition_dimension(&begun); v++)
            solution[v] =
                v < refuter->variable_count ? state[v] : point[v + self->reach.choice_count];
        Transition repeat = progression_repeat(scratch, &cycle->step, solution);
        Visit draft = {.parent = self,
                       .node = self->node,
                       .shortcut = cycle,
                       .step = transition_copy(refuter->arena, &repeat)};
        next = complete(scratch, refuter, draft);
    }
    arena_delete(scratch);
    return next;
}

uint64_t visit_hash(const Visit *self) {
    const Transition *reach = &self->reach;
    uint64_t hash = hash_combine(0, (uint64_t)self->node);
    for (int v = 0; v < reach->variable_count; v++)
        hash = hash_combine(hash, affine_hash(reach->next[v]));
    ARRAY_EACH (constraint, reach->guard)
        hash =
            hash_combine(hash_combine(hash, affine_hash(constraint->form)), constraint->relation);
    return hash;
}

bool visit_ends_with(const Visit *self, const Cycle *cycle) {
    if (self->shortcut)
        return self->shortcut == cycle;
    for (int i = cycle->arcs.count - 1; i >= 0; i--, self = self->parent)
        if (!self->parent || self->shortcut || self->arc != cycle->arcs.items[i])
            return false;
    return true;
}

const Num *visit_pick_state(Arena *arena, Refuter *refuter, const Visit *self, Random *random,
                            int low, int high) {
    Transition reach = self->reach;
    Affine *values = ARENA_NEW(arena, Affine, transition_dimension(&reach));
    for (int v = reach.variable_count; v < transition_dimension(&reach); v++) {
        int centre = random_between(random, low, high);
        values[v] = affine_plus(affine_variable(arena, v), num_of(centre));
    }
    Affine *next = ARENA_NEW(arena, Affine, reach.variable_count);
    for (int v = 0; v < reach.variable_count; v++)
        next[v] = affine_substitute(arena, reach.next[v], values);
    reach.guard = constraints_substitute(arena, reach.guard, values);
    reach.next = next;
    const Num *point = refuter_solve(arena, refuter, &reach);
    return point ? transition_successor(arena, &reach, point) : NULL;
}

const Num *visit_state_in_cases(Arena *arena, Refuter *refuter, const Visit *self,
                                RecurrentCases cases) {
    const Transition *reach = &self->reach;
    const Term **values = ARENA_NEW(arena, const Term *, refuter->system->variables.count);
    for (int v = 0; v < reach->variable_count; v++)
        values[refuter->graph->system_variables[v]] = term_from_affine(arena, reach->next[v], NULL);
    Terms options = {0};
    ARRAY_EACH (each, cases)
        if (each->location == refuter->graph->nodes.items[self->node].location)
            ARRAY_PUSH(arena, &options, term_substitute(arena, each->states, values, NULL));
    const Term *formula =
        term_and(arena, term_from_constraints(arena, reach->guard, NULL), term_any(arena, options));
    Num *point = ARENA_NEW(arena, Num, transition_dimension(reach));
    if (refuter_satisfy(refuter, formula, point, transition_dimension(reach)) != SEARCH_FOUND)
        return NULL;
    return transition_successor(arena, reach, point);
}

const Num *visit_trace_back(Arena *arena, Refuter *refuter, const Visit *self, const Num *state,
                            Hops *reversed) {
    int n = refuter->variable_count;
    for (; self->parent; self = self->parent) {
        const Transition *before = &self->parent->reach;
        Transition whole = transition_compose(arena, before, &self->step);
        whole = transition_restrict(arena, &whole, (Constraints){0},
                                    constraints_of_point(arena, state, n));
        const Num *point = refuter_solve(arena, refuter, &whole);
        if (!point)
            return NULL;
        ARRAY_PUSH(arena, reversed,
                   self->shortcut
                       ? (Hop){self->shortcut->arcs, point[transition_dimension(before)], state}
                       : (Hop){{ARENA_COPY(arena, int, &self->arc, 1), 1, 1}, num_of(1), state});
        state = transition_successor(arena, before, point);
    }
    return state;
}
