#include "integer/refute/refuter.h"

#include "base/components.h"
#include "base/random.h"
#include "check/cases.h"
#include "math/point.h"

#include <limits.h>

enum { CHOICE_SPREAD = 6, LARGE_CHOICE = 100, LEAST_QUESTION_WORK = 2000, QUESTION_SHARE = 24 };

static bool *find_recurrent_arcs(Arena *arena, const Graph *graph) {
    Ints *successors = ARENA_NEW(arena, Ints, graph->nodes.count);
    ARRAY_EACH (arc, graph->arcs)
        if (arc->is_exact && arc->is_open)
            ARRAY_PUSH(arena, &successors[arc->from], arc->to);
    Components components = components_find(arena, graph->nodes.count, successors);
    bool *accepts = ARENA_NEW(arena, bool, components.count);
    bool *is_recurrent = ARENA_NEW(arena, bool, graph->arcs.count);
    for (int a = 0; a < graph->arcs.count; a++) {
        const Arc *arc = &graph->arcs.items[a];
        is_recurrent[a] =
            arc->is_exact && arc->is_open && components.of[arc->from] == components.of[arc->to];
        accepts[components.of[arc->from]] |= is_recurrent[a] && arc->is_accepting;
    }
    for (int a = 0; a < graph->arcs.count; a++)
        is_recurrent[a] &= accepts[components.of[graph->arcs.items[a].from]];
    return is_recurrent;
}

static int *find_distances(Arena *arena, const Graph *graph, const bool *is_recurrent) {
    int *distance = ARENA_NEW(arena, int, graph->nodes.count);
    for (int n = 0; n < graph->nodes.count; n++)
        distance[n] = INT_MAX;
    Ints *predecessors = ARENA_NEW(arena, Ints, graph->nodes.count);
    Ints queue = {0};
    for (int a = 0; a < graph->arcs.count; a++) {
        const Arc *arc = &graph->arcs.items[a];
        if (arc->is_exact)
            ARRAY_PUSH(arena, &predecessors[arc->to], arc->from);
        if (is_recurrent[a] && arc->is_accepting && distance[arc->from] > 0) {
            distance[arc->from] = 0;
            ARRAY_PUSH(arena, &queue, arc->from);
        }
    }
    for (int i = 0; i < queue.count; i++)
        ARRAY_EACH (from, predecessors[queue.items[i]])
            if (distance[*from] == INT_MAX) {
                distance[*from] = distance[queue.items[i]] + 1;
                ARRAY_PUSH(arena, &queue, *from);
            }
    return distance;
}

Refuter refuter_new(Arena *results, Budget *budget, Log *log, const Options *options,
                    const Graph *graph) {
    Arena *arena = arena_new();
    const bool *is_recurrent = find_recurrent_arcs(arena, graph);
    const int *distance = find_distances(arena, graph, is_recurrent);
    Ints *leaving = ARENA_NEW(arena, Ints, graph->nodes.count);
    for (int a = 0; a < graph->arcs.count; a++) {
        const Arc *arc = &graph->arcs.items[a];
        if (arc->is_exact && distance[arc->to] < INT_MAX)
            ARRAY_PUSH(arena, &leaving[arc->from], a);
    }
    return (Refuter){.arena = arena,
                     .results = results,
                     .budget = budget,
                     .log = log,
                     .options = options,
                     .graph = graph,
                     .system = graph->system,
                     .domain = graph->system->domain,
                     .variable_count = graph->variable_count,
                     .is_recurrent = is_recurrent,
                     .leaving = leaving,
                     .distance = distance,
                     .steps = ARENA_NEW(arena, const Transition *, graph->arcs.count),
                     .passages = ARENA_NEW(arena, const Passage *, graph->arcs.count)};
}

void refuter_delete(Refuter *self) {
    arena_delete(self->arena);
}

Constraints refuter_invariant(Arena *arena, const Refuter *self, int node) {
    const bool *live = graph_live(self->graph, node);
    Constraints result = {0};
    ARRAY_EACH (constraint, self->graph->nodes.items[node].invariant) {
        bool is_live = true;
        ARRAY_EACH (monomial, constraint->form)
            is_live &= live[monomial->variable];
        if (is_live)
            ARRAY_PUSH(arena, &result, *constraint);
    }
    return result;
}

const Transition *refuter_step(Refuter *self, int arc) {
    if (self->steps[arc])
        return self->steps[arc];
    Arena *arena = self->arena;
    int to = refuter_arc(self, arc)->to;
    Transition step = transition_restrict(arena, &refuter_arc(self, arc)->transition,
                                          (Constraints){0}, refuter_invariant(arena, self, to));
    Affine *next = ARENA_NEW(arena, Affine, self->variable_count);
    for (int v = 0; v < self->variable_count; v++)
        if (graph_live(self->graph, to)[v])
            next[v] = step.next[v];
    step.next = next;
    budget_spend(self->budget, 2 + step.guard.count / 2);
    step = transition_simplify(arena, self->domain, &step);
    return self->steps[arc] = ARENA_COPY(arena, Transition, &step, 1);
}

bool refuter_accepts(const Refuter *self, Ints arcs) {
    ARRAY_EACH (arc, arcs)
        if (refuter_arc(self, *arc)->is_accepting)
            return true;
    return false;
}

int refuter_arc_distance(const Refuter *self, int arc) {
    if (self->is_recurrent[arc] && refuter_arc(self, arc)->is_accepting)
        return 0;
    return 1 + self->distance[refuter_arc(self, arc)->to];
}

Passage refuter_passage(Arena *arena, const Refuter *self, Ints arcs, const Term *const *state,
                        int first_input) {
    int count = self->system->variables.count;
    const Term **after = ARENA_NEW(arena, const Term *, count);
    for (int v = 0; v < count; v++)
        after[v] = state ? state[v] : term_variable(arena, v);
    Passage passage = {.after = after};
    ARRAY_EACH (arc, arcs)
        ARRAY_EXTEND(arena, &passage.edges, refuter_arc(self, *arc)->path);
    Terms guards = {0};
    ARRAY_EACH (number, passage.edges) {
        const Edge *edge = &self->system->edges.items[*number];
        const Term **inputs = ARENA_NEW(arena, const Term *, edge->input_count);
        for (int i = 0; i < edge->input_count; i++)
            inputs[i] = term_variable(arena, first_input + passage.input_count++);
        ARRAY_PUSH(arena, &guards, edge_take_symbolically(arena, edge, after, inputs));
    }
    passage.enabled = term_all(arena, guards);
    budget_spend(self->budget, 1 + passage.edges.count + count / 8);
    return passage;
}

const Passage *refuter_arc_passage(Refuter *self, int arc) {
    if (!self->passages[arc]) {
        Passage passage = refuter_passage(self->arena, self, (Ints){&arc, 1, 1}, NULL,
                                          self->system->variables.count);
        self->passages[arc] = ARENA_COPY(self->arena, Passage, &passage, 1);
    }
    return self->passages[arc];
}

Strides passage_strides(Arena *arena, const System *system, const Passage *passage,
                        const Term *const *inputs) {
    Strides strides = {0};
    ARRAY_EACH (edge, passage->edges) {
        ARRAY_PUSH(arena, &strides, (Stride){*edge, inputs});
        inputs += system->edges.items[*edge].input_count;
    }
    return strides;
}

Transition transition_to_state(Arena *arena, const Num *state, int variable_count) {
    Affine *next = ARENA_NEW(arena, Affine, variable_count);
    for (int v = 0; v < variable_count; v++)
        next[v] = affine_constant(state[v]);
    return (Transition){.variable_count = variable_count, .next = next};
}

const Num *transition_successor(Arena *arena, const Transition *self, const Num *point) {
    Num *state = ARENA_NEW(arena, Num, self->variable_count);
    for (int v = 0; v < self->variable_count; v++)
        state[v] = affine_evaluate(self->next[v], point);
    return state;
}

Budget refuter_share(Refuter *self) {
    return budget_part(self->budget,
                       LEAST_QUESTION_WORK + budget_work_left(self->budget) / QUESTION_SHARE);
}

SearchOutcome refuter_satisfy(Refuter *self, const Term *formula, Num *point, int dimension) {
    Budget part = refuter_share(self);
    if (!term_is_linear(formula) && cases_solve(&part, self->domain, formula, 1) == SEARCH_NONE)
        return SEARCH_NONE;
    return point_of_formula(&part, self->domain, formula, point, dimension);
}

static bool satisfy_constraints(Refuter *self, Constraints constraints, Num *point, int dimension) {
    Budget part = refuter_share(self);
    return point_of_constraints(&part, self->domain, constraints, point, dimension) == SEARCH_FOUND;
}

const Num *refuter_solve(Arena *arena, Refuter *self, const Transition *transition) {
    int dimension = transition_dimension(transition);
    Num *point = ARENA_NEW(arena, Num, dimension);
    return satisfy_constraints(self, transition->guard, point, dimension) ? point : NULL;
}

/* The value that the `index`-th choice of an arc is to be near. */
static Num centre(uint64_t seed, int arc, int index) {
    Random random = {hash_combine(hash_combine(seed, (uint64_t)arc), (uint64_t)index)};
    if (seed <= SEED_LARGE)
        return num_of(seed == SEED_LARGE ? LARGE_CHOICE : 0);
    return num_of(random_between(&random, -CHOICE_SPREAD, CHOICE_SPREAD));
}

/* Whether a constraint without choices fails. */
static bool is_ruled_out(const Transition *step, const Num *state) {
    ARRAY_EACH (constraint, step->guard)
        if (affine_dimension(constraint->form) <= step->variable_count &&
            !constraint_holds(*constraint, state))
            return true;
    return false;
}

static const Num *take_step(Arena *arena, Refuter *self, int arc, const Transition *step,
                            const Num *state, uint64_t seed) {
    int n = self->variable_count;
    if (is_ruled_out(step, state))
        return NULL;
    budget_spend(self->budget, 1 + (n + step->guard.count) / 16);
    if (step->choice_count == 0)
        return transition_successor(arena, step, state);

    Arena *scratch = arena_new();
    int dimension = transition_dimension(step);
    Affine *values = ARENA_NEW(scratch, Affine, dimension);
    for (int v = 0; v < dimension; v++)
        values[v] = v < n ? affine_constant(state[v])
                          : affine_plus(affine_variable(scratch, v - n), centre(seed, arc, v));
    Num *offsets = ARENA_NEW(scratch, Num, step->choice_count);
    const Num *next = NULL;
    if (satisfy_constraints(self, constraints_substitute(scratch, step->guard, values), offsets,
                            step->choice_count)) {
        Num *point = ARENA_NEW(scratch, Num, dimension);
        for (int v = 0; v < dimension; v++)
            point[v] = affine_evaluate(values[v], offsets);
        next = transition_successor(arena, step, point);
    }
    arena_delete(scratch);
    return next;
}

/* Choices after which no arc can follow are made again, with the guard of each next arc in turn. */
static const Num *take_linear(Arena *arena, Refuter *self, int arc, const Num *state,
                              uint64_t seed) {
    const Transition *step = refuter_step(self, arc);
    const Num *next = take_step(arena, self, arc, step, state, seed);
    if (!next || step->choice_count == 0)
        return next;
    Ints later = self->leaving[refuter_arc(self, arc)->to];
    ARRAY_EACH (other, later)
        if (!is_ruled_out(&refuter_arc(self, *other)->transition, next))
            return next;
    Arena *scratch = arena_new();
    const Num *better = NULL;
    for (int i = 0; i < later.count && !better; i++) {
        Transition both = transition_compose(scratch, step, refuter_step(self, later.items[i]));
        both.next = step->next;
        better = take_step(arena, self, arc, &both, state, seed);
    }
    arena_delete(scratch);
    return better ? better : next;
}

/* Sets the inputs in `point`, which follow the variables of the system. */
static bool choose_inputs(Arena *scratch, Refuter *self, int arc, uint64_t seed, Num *point) {
    const Passage *passage = self->passages[arc];
    int first = self->system->variables.count;
    for (int i = 0; i < passage->input_count; i++)
        point[first + i] = centre(seed, arc, i);
    if (term_holds(passage->enabled, point, NULL))
        return true;
    if (passage->input_count == 0)
        return false;
    budget_spend(self->budget, 1 + first / 16);
    const Term **values = ARENA_NEW(scratch, const Term *, first + passage->input_count);
    for (int v = 0; v < first + passage->input_count; v++)
        values[v] =
            v < first ? term_constant(scratch, point[v]) : term_variable(scratch, v - first);
    const Term *enabled = term_substitute(scratch, passage->enabled, values, NULL);
    return enabled->kind != TERM_FALSE &&
           refuter_satisfy(self, enabled, point + first, passage->input_count) == SEARCH_FOUND;
}

static const Num *take_edges(Arena *arena, Refuter *self, int arc, const Num *state,
                             uint64_t seed) {
    int first = self->system->variables.count;
    const Passage *passage = refuter_arc_passage(self, arc);
    const int *numbers = self->graph->system_variables;
    int to = refuter_arc(self, arc)->to;
    budget_spend(self->budget, 2 + passage->edges.count / 2);

    Arena *scratch = arena_new();
    Num *point = ARENA_NEW(scratch, Num, first + passage->input_count);
    for (int v = 0; v < self->variable_count; v++)
        point[numbers[v]] = state[v];
    Num *next = NULL;
    if (choose_inputs(scratch, self, arc, seed, point)) {
        next = ARENA_NEW(arena, Num, self->variable_count);
        for (int v = 0; v < self->variable_count; v++)
            if (graph_live(self->graph, to)[v])
                next[v] = term_evaluate(passage->after[numbers[v]], point, NULL);
        if (!constraints_hold(refuter_invariant(scratch, self, to), next))
            next = NULL;
    }
    arena_delete(scratch);
    return next;
}

const Num *refuter_take(Arena *arena, Refuter *self, int arc, const Num *state, uint64_t seed) {
    if (refuter_arc(self, arc)->is_linear)
        return take_linear(arena, self, arc, state, seed);
    return is_ruled_out(&refuter_arc(self, arc)->transition, state)
               ? NULL
               : take_edges(arena, self, arc, state, seed);
}
