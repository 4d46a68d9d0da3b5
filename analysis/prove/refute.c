/* Symbolic execution of the graph, in the manner of acceleration driven clause learning (Frohn and
 * Giesl 2023). A visit is a path from the start together with the states that it reaches. Each
 * cycle that a path closes is studied once: its recurrent sets become targets for all later visits
 * of the node, and its repetition becomes a shortcut. The arc that was tried least often is tried
 * next, so that no part of the graph starves. Concrete runs from the visits take turns with this.
 */
#include "prove/refute.h"

#include "base/random.h"
#include "prove/refute_cycle.h"
#include "prove/refute_simulation.h"
#include "prove/refute_stem.h"
#include "rank/progression.h"

enum {
    LONGEST_CYCLE = 256,
    MOST_VISITS_IN_CYCLE = 4,
    MOST_TARGETS_PER_VISIT = 8,
    SHORTEST_SIMULATION = 2000, /* in work */
    START_SPREAD = 12,
    SIMULATION_WORK = 20,
    SHORTENING_WORK = 2000,
    HEAD_START = 2000,
    MOST_IDLE_SIMULATIONS = 64, /* once every path is explored */
    FINISHING_WORK = 3000 * WORK_PER_MILLISECOND,
};

typedef struct Visit {
    const struct Visit *parent; /* NULL at the start */
    int node;
    int length;            /* of the path */
    int arc;               /* from the parent, unless that is a shortcut */
    const Cycle *shortcut; /* or NULL */
    Transition step;       /* from the parent */
    Transition reach;      /* its successors are the states reached, from whatever state */
} Visit;

typedef ARRAY(const Visit *) Visits;

/* The visits from which an arc is still to be tried. */
typedef struct {
    int oldest; /* those before it among the visits of the arc's node are done */
    Ints newer; /* the numbers of others that are done, in rising order */
    int tries;
    bool is_queued;
} Agenda;

typedef struct {
    Visits visits;
    ARRAY(Cycle *) targets; /* the promising cycles that start here */
} Site;

typedef struct {
    Refuter refuter;
    Random random;
    Site *sites;     /* for each node */
    Agenda *agendas; /* for each arc */
    Ints heap;       /* of arcs */
    Visits visits;
    Map reached; /* by the hash of the node and the states */
    int simulation_count;
    const Counterexample *found;
} Explorer;

static bool comes_before(const Explorer *self, int a, int b) {
    int order = self->agendas[a].tries - self->agendas[b].tries;
    if (order == 0)
        order = refuter_arc_distance(&self->refuter, a) - refuter_arc_distance(&self->refuter, b);
    return order ? order < 0 : a < b;
}

static void enqueue(Explorer *self, int arc) {
    if (self->agendas[arc].is_queued)
        return;
    self->agendas[arc].is_queued = true;
    ARRAY_PUSH(self->refuter.arena, &self->heap, arc);
    int *heap = self->heap.items;
    int at = self->heap.count - 1;
    for (; at > 0 && comes_before(self, arc, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = arc;
}

static int dequeue(Explorer *self) {
    int *heap = self->heap.items;
    int first = heap[0];
    int last = heap[--self->heap.count];
    int at = 0;
    for (int child = 1; child < self->heap.count; child = 2 * at + 1) {
        if (child + 1 < self->heap.count && comes_before(self, heap[child + 1], heap[child]))
            child++;
        if (!comes_before(self, heap[child], last))
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    self->agendas[first].is_queued = false;
    return first;
}

/* Solves for the states of the visit's path, from its end backwards. NULL if that gives up. */
static const Num *trace_back(Arena *arena, Refuter *refuter, const Visit *visit, const Num *state,
                             Hops *reversed) {
    int n = refuter->variable_count;
    for (; visit->parent; visit = visit->parent) {
        const Transition *before = &visit->parent->reach;
        Transition whole = transition_compose(arena, before, &visit->step);
        whole = transition_restrict(arena, &whole, (Constraints){0},
                                    constraints_of_point(arena, state, n));
        const Num *point = refuter_solve(arena, refuter, &whole);
        if (!point)
            return NULL;
        ARRAY_PUSH(arena, reversed,
                   visit->shortcut
                       ? (Hop){visit->shortcut->arcs, point[transition_dimension(before)], state}
                       : (Hop){{ARENA_COPY(arena, int, &visit->arc, 1), 1, 1}, num_of(1), state});
        state = transition_successor(arena, before, point);
    }
    return state;
}

/* A state that the visit reaches in one of the cases, or NULL. */
static const Num *state_in_cases(Arena *arena, Refuter *refuter, const Visit *visit,
                                 RecurrentCases cases) {
    const Transition *reach = &visit->reach;
    const Term **values = ARENA_NEW(arena, const Term *, refuter->system->variables.count);
    for (int v = 0; v < reach->variable_count; v++)
        values[refuter->graph->system_variables[v]] = term_from_affine(arena, reach->next[v], NULL);
    Terms options = {0};
    ARRAY_EACH (each, cases)
        if (each->location == refuter->graph->nodes.items[visit->node].location)
            ARRAY_PUSH(arena, &options, term_substitute(arena, each->states, values, NULL));
    const Term *formula =
        term_and(arena, term_from_constraints(arena, reach->guard, NULL), term_any(arena, options));
    Num *point = ARENA_NEW(arena, Num, transition_dimension(reach));
    if (refuter_satisfy(refuter, formula, point, transition_dimension(reach)) != SEARCH_FOUND)
        return NULL;
    return transition_successor(arena, reach, point);
}

/* Looks among the first visits for one that enters the cases by a path shorter than `length`. */
static void shorten(Arena *arena, Explorer *self, RecurrentCases cases, int length,
                    const Visit **visit, const Num **state) {
    Refuter *refuter = &self->refuter;
    Budget *outer = refuter->budget;
    Budget part = budget_part(outer, SHORTENING_WORK);
    refuter->budget = &part;
    ARRAY_EACH (other, self->visits) {
        if ((*other)->length >= length || budget_is_used_up(&part))
            continue;
        const Num *entered = state_in_cases(arena, refuter, *other, cases);
        if (entered) {
            *visit = *other;
            *state = entered;
            length = (*other)->length;
        }
    }
    refuter->budget = outer;
}

/* The visit reaches `state`, from which `later` leads into the cases. */
static void finish(Explorer *self, const Visit *visit, const Num *state, Hops later,
                   RecurrentCases cases) {
    Refuter *refuter = &self->refuter;
    Budget *turn = refuter->budget;
    Budget clock = refuter_extra_budget(refuter, FINISHING_WORK);
    refuter->budget = &clock;
    Arena *scratch = arena_new();
    const Num *given = state;
    shorten(scratch, self, cases, visit->length + later.count, &visit, &state);
    later.count = state == given ? later.count : 0;
    Hops reversed = {0};
    const Num *start = trace_back(scratch, refuter, visit, state, &reversed);
    Hops hops = {0};
    for (int i = reversed.count - 1; i >= 0; i--)
        ARRAY_PUSH(scratch, &hops, reversed.items[i]);
    ARRAY_EXTEND(scratch, &hops, later);
    self->found = start ? stem_realize(refuter, start, hops, cases) : NULL;
    arena_delete(scratch);
    refuter->budget = turn;
    budget_spend(turn, clock.spent);
}

static void try_cycle(Explorer *self, const Visit *visit, Cycle *cycle) {
    Entry entry;
    if (!self->found && cycle_enter(&self->refuter, cycle, &visit->reach, &entry))
        finish(self, visit, entry.state, (Hops){0}, entry.cases);
}

static void learn_cycle(Explorer *self, const Visit *visit, Cycle *cycle) {
    if (cycle->is_studied || !cycle_is_promising(&self->refuter, cycle))
        return;
    ARRAY_PUSH(self->refuter.arena, &self->sites[visit->node].targets, cycle);
    try_cycle(self, visit, cycle);
}

/* The oldest targets are the shortest; of the others, a sample has to do. */
static void try_targets(Explorer *self, const Visit *visit) {
    const Site *site = &self->sites[visit->node];
    for (int i = 0; i < site->targets.count && i < MOST_TARGETS_PER_VISIT; i++) {
        bool is_sampled =
            site->targets.count > MOST_TARGETS_PER_VISIT && i >= MOST_TARGETS_PER_VISIT / 2;
        int pick = is_sampled ? random_between(&self->random, i, site->targets.count - 1) : i;
        try_cycle(self, visit, site->targets.items[pick]);
    }
}

/* By breadth-first search: a shortest cycle of recurrent arcs that starts with `first`. */
static Ints shortest_cycle(Arena *arena, Refuter *refuter, int first) {
    int home = refuter_arc(refuter, first)->from;
    Ints queue = {0};
    Ints parents = {0};
    Map is_queued = {0};
    ARRAY_PUSH(arena, &queue, first);
    ARRAY_PUSH(arena, &parents, -1);
    int at = 0;
    for (; refuter_arc(refuter, queue.items[at])->to != home; at++)
        ARRAY_EACH (arc, refuter->leaving[refuter_arc(refuter, queue.items[at])->to]) {
            uint64_t to = (uint64_t)refuter_arc(refuter, *arc)->to;
            if (!refuter->is_recurrent[*arc] || map_get(&is_queued, to))
                continue;
            map_put(arena, &is_queued, to, arc);
            ARRAY_PUSH(arena, &queue, *arc);
            ARRAY_PUSH(arena, &parents, at);
        }
    budget_spend(refuter->budget, 1 + queue.count / 4);
    int length = 0;
    for (int i = at; i >= 0; i = parents.items[i])
        length++;
    Ints cycle = {ARENA_NEW(arena, int, length), length, length};
    for (int i = at; i >= 0; i = parents.items[i])
        cycle.items[--length] = queue.items[i];
    return cycle;
}

static uint64_t reach_hash(int node, const Transition *reach) {
    uint64_t hash = hash_combine(0, (uint64_t)node);
    for (int v = 0; v < reach->variable_count; v++)
        hash = hash_combine(hash, affine_hash(reach->next[v]));
    ARRAY_EACH (constraint, reach->guard)
        hash =
            hash_combine(hash_combine(hash, affine_hash(constraint->form)), constraint->relation);
    return hash;
}

/* Completes `draft` by its reach. NULL if that is empty. */
static const Visit *new_visit(Explorer *self, Arena *scratch, Visit draft) {
    Refuter *refuter = &self->refuter;
    Transition reach = transition_compose(scratch, &draft.parent->reach, &draft.step);
    budget_spend(refuter->budget, 2 + reach.variable_count / 4 + reach.guard.count / 2);
    reach = transition_simplify(scratch, refuter->domain, &reach);
    if (transition_is_empty(refuter->budget, refuter->domain, &reach))
        return NULL;
    draft.reach = transition_copy(refuter->arena, &reach);
    draft.length = draft.parent->length + 1;
    return ARENA_COPY(refuter->arena, Visit, &draft, 1);
}

/* Puts the visit on the agenda, unless an earlier one reached the same states. */
static void schedule(Explorer *self, const Visit *visit) {
    Arena *arena = self->refuter.arena;
    uint64_t hash = reach_hash(visit->node, &visit->reach);
    if (map_get(&self->reached, hash))
        return;
    map_put(arena, &self->reached, hash, visit);
    try_targets(self, visit);
    ARRAY_PUSH(arena, &self->visits, visit);
    ARRAY_PUSH(arena, &self->sites[visit->node].visits, visit);
    ARRAY_EACH (arc, self->refuter.leaving[visit->node])
        enqueue(self, *arc);
}

/* Schedules any number of further rounds, with a stride that some state of the visit can keep. */
static void add_shortcut(Explorer *self, Arena *scratch, const Visit *visit, const Cycle *cycle) {
    Refuter *refuter = &self->refuter;
    Transition begun = progression_begun(scratch, &cycle->step);
    Transition whole = transition_compose(scratch, &visit->reach, &begun);
    const Num *point = refuter_solve(scratch, refuter, &whole);
    if (!point)
        return;
    Nums solution = {0};
    const Num *state = transition_successor(scratch, &visit->reach, point);
    for (int v = 0; v < transition_dimension(&begun); v++)
        ARRAY_PUSH(scratch, &solution,
                   v < refuter->variable_count ? state[v] : point[v + visit->reach.choice_count]);
    Transition repeat = progression_repeat(scratch, &cycle->step, solution.items);
    const Visit *later = new_visit(self, scratch,
                                   (Visit){.parent = visit,
                                           .node = visit->node,
                                           .shortcut = cycle,
                                           .step = transition_copy(refuter->arena, &repeat)});
    if (later)
        schedule(self, later);
}

/* Whether the path to `visit` ends with the cycle, or with its shortcut. */
static bool ends_with(const Visit *visit, const Cycle *cycle) {
    if (visit->shortcut)
        return visit->shortcut == cycle;
    for (int i = cycle->arcs.count - 1; i >= 0; i--, visit = visit->parent)
        if (!visit->parent || visit->shortcut || visit->arc != cycle->arcs.items[i])
            return false;
    return true;
}

/* Learns from the cycles that end with the visit: the shortest ones, and the one since its arc was
 * last taken. False if a shortcut reaches all that the visit does. */
static bool close_cycles(Explorer *self, Arena *scratch, const Visit *visit) {
    Refuter *refuter = &self->refuter;
    bool accelerates =
        refuter->domain == DOMAIN_INTEGERS && refuter_uses(refuter, METHOD_ACCELERATION);
    int arcs[LONGEST_CYCLE];
    int length = 0;
    int returns = 0;
    bool has_repeated = false;
    for (const Visit *at = visit; at->parent && !at->shortcut && length < LONGEST_CYCLE &&
                                  !self->found &&
                                  (returns < MOST_VISITS_IN_CYCLE || !has_repeated);) {
        arcs[LONGEST_CYCLE - ++length] = at->arc;
        at = at->parent;
        bool repeats = at->parent && !at->shortcut && at->arc == visit->arc;
        has_repeated |= repeats;
        if (at->node != visit->node || (returns >= MOST_VISITS_IN_CYCLE && !repeats))
            continue;
        Cycle *cycle = cycle_find(refuter, (Ints){arcs + LONGEST_CYCLE - length, length, length});
        learn_cycle(self, visit, cycle);
        if (returns++ > 0 || self->found || !accelerates || !cycle->is_linear || !cycle->can_repeat)
            continue;
        if (!ends_with(at, cycle))
            add_shortcut(self, scratch, visit, cycle);
        else if (cycle->is_translation)
            return false;
    }
    return true;
}

/* An arc that is not linear is taken from one state only. */
static bool pin_step(Explorer *self, Arena *scratch, Visit *draft) {
    Refuter *refuter = &self->refuter;
    const Transition *before = &draft->parent->reach;
    Transition whole = transition_compose(scratch, before, &draft->step);
    const Num *point = refuter_solve(scratch, refuter, &whole);
    const Num *state = point ? transition_successor(scratch, before, point) : NULL;
    const Num *next = state ? refuter_take(scratch, refuter, draft->arc, state, 0) : NULL;
    if (!next)
        return false;
    draft->step = transition_to_state(refuter->arena, next, refuter->variable_count);
    draft->step.guard = constraints_of_point(refuter->arena, state, refuter->variable_count);
    return true;
}

/* The oldest and the newest visit take turns: one finds short paths, the other long ones. */
static const Visit *next_parent(Explorer *self, int arc) {
    Agenda *agenda = &self->agendas[arc];
    Visits visits = self->sites[refuter_arc(&self->refuter, arc)->from].visits;
    int newest = visits.count - 1;
    int pick = agenda->oldest;
    if (agenda->tries++ % 2 && newest > pick &&
        (agenda->newer.count == 0 || ARRAY_LAST(agenda->newer) < newest))
        ARRAY_PUSH(self->refuter.arena, &agenda->newer, pick = newest);
    else
        agenda->oldest++;
    while (agenda->newer.count > 0 && agenda->newer.items[0] == agenda->oldest) {
        agenda->newer =
            (Ints){agenda->newer.items + 1, agenda->newer.count - 1, agenda->newer.capacity - 1};
        agenda->oldest++;
    }
    if (agenda->oldest < visits.count)
        enqueue(self, arc);
    return visits.items[pick];
}

static void explore(Explorer *self) {
    Refuter *refuter = &self->refuter;
    int number = dequeue(self);
    const Arc *arc = refuter_arc(refuter, number);
    Visit draft = {.parent = next_parent(self, number),
                   .node = arc->to,
                   .arc = number,
                   .step = *refuter_step(refuter, number)};
    Arena *scratch = arena_new();
    if (self->agendas[number].tries == 1 && refuter_arc_distance(refuter, number) == 0)
        learn_cycle(self, draft.parent,
                    cycle_find(refuter, shortest_cycle(scratch, refuter, number)));
    const Visit *visit = !self->found && (arc->is_linear || pin_step(self, scratch, &draft))
                             ? new_visit(self, scratch, draft)
                             : NULL;
    if (visit && close_cycles(self, scratch, visit) && !self->found)
        schedule(self, visit);
    arena_delete(scratch);
}

/* A state of the visit whose choices are small, or near random values. */
static const Num *pick_state(Arena *arena, Explorer *self, const Visit *visit, bool is_random) {
    Transition reach = visit->reach;
    Affine *values = ARENA_NEW(arena, Affine, transition_dimension(&reach));
    for (int v = reach.variable_count; v < transition_dimension(&reach); v++) {
        int centre = is_random ? random_between(&self->random, -START_SPREAD, START_SPREAD) : 0;
        values[v] = affine_plus(affine_variable(arena, v), num_of(centre));
    }
    Affine *next = ARENA_NEW(arena, Affine, reach.variable_count);
    for (int v = 0; v < reach.variable_count; v++)
        next[v] = affine_substitute(arena, reach.next[v], values);
    reach.guard = constraints_substitute(arena, reach.guard, values);
    reach.next = next;
    const Num *point = refuter_solve(arena, &self->refuter, &reach);
    return point ? transition_successor(arena, &reach, point) : NULL;
}

static void simulate(Explorer *self) {
    Refuter *refuter = &self->refuter;
    int number = self->simulation_count++;
    Budget *turn = refuter->budget;
    Budget part =
        budget_part(turn, SHORTEST_SIMULATION + budget_work_left(turn) / (number % 4 ? 16 : 3));
    refuter->budget = &part;
    budget_spend(&part, SIMULATION_WORK);
    const Visit *visit =
        number % 3 ? ARRAY_LAST(self->visits)
                   : self->visits.items[random_between(&self->random, 0, self->visits.count - 1)];
    Arena *scratch = arena_new();
    Simulation simulation = {.node = visit->node,
                             .state = pick_state(scratch, self, visit, number % 4 >= 2),

                             .seed = number ? random_next(&self->random) : 0};
    Hops run;
    RecurrentCases cases;
    if (simulation.state && simulation_run(scratch, refuter, simulation, &run, &cases))
        finish(self, visit, simulation.state, run, cases);
    arena_delete(scratch);
    refuter->budget = turn;
}

static const Visit *first_visit(Refuter *refuter) {
    int n = refuter->variable_count;
    Affine *next = ARENA_NEW(refuter->arena, Affine, n);
    int choice_count = 0;
    for (int v = 0; v < n; v++)
        if (graph_live(refuter->graph, 0)[v])
            next[v] = affine_variable(refuter->arena, n + choice_count++);
    Visit visit = {.reach = {n, choice_count, {0}, next}};
    return ARENA_COPY(refuter->arena, Visit, &visit, 1);
}

const struct Counterexample *refute(Arena *arena, Budget *budget, Log *log, const Options *options,
                                    const Graph *graph, int effort) {
    Explorer self = {.refuter = refuter_new(arena, budget, log, options, graph),
                     .random = {(uint64_t)effort}};
    Refuter *refuter = &self.refuter;
    refuter->effort = effort;
    self.sites = ARENA_NEW(refuter->arena, Site, graph->nodes.count);
    self.agendas = ARENA_NEW(refuter->arena, Agenda, graph->arcs.count);
    schedule(&self, first_visit(refuter));

    bool simulates = self.heap.count > 0 && refuter_uses(refuter, METHOD_SIMULATION);
    int64_t lead = -HEAD_START; /* the work of exploring, less that of simulating */
    for (int idle = 0; !self.found && idle < MOST_IDLE_SIMULATIONS && !budget_is_used_up(budget);) {
        int64_t spent = budget->spent;
        if (self.heap.count > 0 && (lead <= 0 || !simulates)) {
            explore(&self);
            lead += budget->spent - spent;
        } else if (simulates) {
            simulate(&self);
            lead -= budget->spent - spent;
            idle += self.heap.count == 0;
        } else {
            break;
        }
    }
    log_step(log, "refutation: followed %d paths and %d runs, and found %s", self.visits.count,
             self.simulation_count, self.found ? "an infinite one" : "no infinite one");
    refuter_delete(refuter);
    return self.found;
}
